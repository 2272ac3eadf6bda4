#include "engine/io/field_shapes.hpp"
#include "engine/io/model_file.hpp"
#include "engine/model/kinds.hpp"
#include "engine/model/stocks.hpp"
#include "tests/support/test.hpp"

#include <random>

using namespace takt;

namespace {

/// Makes models of every shape, with no regard for their meaning.
struct ModelMaker {
    std::mt19937 random;

    std::size_t below(std::size_t bound) { return random() % bound; }

    std::string text() {
        static const std::vector<std::string> texts{"2",      "0.50",  "-0",     "1e999", "007",
                                                    "1.",     "-3e-2", " 4",     "é\"\\", "a\nb\t",
                                                    "18 ± 6", "null",  "[1, 2]", "1E5",   "99999999999999999999999"};
        return texts[below(texts.size())];
    }
    std::string maybe() { return below(2) ? text() : ""; }

    Table table(bool nested = false) {
        Table table;
        for (std::size_t n = below(3); n > 0; --n)
            table.entries.push_back({text() + std::to_string(n), nested ? Value(this->table()) : Value(maybe())});
        return table;
    }

    Value value(const Field& field) {
        using enum FieldType;
        const FieldType type = field.type;
        if (is_yes_or_no(field))
            return below(2) ? "true" : "";
        if (type == stops && below(2))
            return Table();
        if (type == stops)
            return Table{{"2", Table{{"between", this->text()}, {"planned", "true"}}},
                         {"3", Table{{"name", this->text()}}}};
        if (type == assignments || type == units || type == quantities || type == columns)
            return table();
        return (type == type_mix || type == setup) && below(2) ? Value(table(type == setup)) : Value(maybe());
    }

    Model model() {
        Model model{maybe(),
                    maybe(),
                    TimeUnit(below(5)),
                    {maybe(), maybe(), std::int64_t(below(3)), random(), maybe(), maybe()}};
        model.parameters = table();
        model.variables = table();
        model.resources = table();
        model.measures = table();
        model.scenarios = table(true);
        model.schedules = {{text(), {{maybe(), maybe()}}, maybe()}};
        model.types = {{text(), maybe(), table(), {{maybe(), maybe()}}}, {"Plain"}};
        for (const Kind& kind : kinds()) {
            Block& block = model.blocks.emplace_back(Block{maybe(), kind.id});
            for (const bool nested : {false, true})
                for (const Field& field : kind.fields)
                    if (nested == (field.key.contains('.')))
                        block.fields.set(field.key, value(field));
            model.links.push_back({maybe(), maybe(), maybe(), maybe(), maybe(), LinkRole(below(3)), below(2) == 0});
            model.layout[text()] = {below(1000) / 7.0, -1e21};
        }
        put_stocks_last(model);
        model.labels = {{maybe(), {0.1, 2}}};
        return model;
    }
};

} // namespace

class ModelFileTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void any_model_loads_back_equal() {
        for (unsigned seed = 0; seed < 200; ++seed) {
            const Model model = ModelMaker{std::mt19937(seed)}.model();
            QVERIFY2(parse_model(model_text(model)) == model, model_text(model).c_str());
        }
    }

    void saving_leaves_defaults_out() {
        Model model{.run = {.end = "480"}};
        model.blocks = {{"Barber", BlockKind::facility, {{"failures.repair", 5}, {"time", "16 ± 4"}, {"servers", 1}}}};
        model.layout["Barber"] = {10, 20.5};
        QCOMPARE(
            model_text(model).c_str(),
            "{\n  \"takt\": 2,\n  \"run\": {\"end\": 480},\n  \"blocks\": [\n"
            "    {\"name\": \"Barber\", \"kind\": \"facility\", \"time\": \"16 ± 4\", \"failures\": {\"repair\": 5}}\n"
            "  ],\n  \"layout\": {\n    \"Barber\": [10, 20.5]\n  }\n}\n");
    }

    void a_file_saved_on_windows_is_the_same() {
        QCOMPARE(parse_model("\xEF\xBB\xBF{\r\n\"takt\": 1,\r\n\"name\": \"A\"}\r\n").name.c_str(), "A");
    }

    void a_whole_number_may_have_a_point() {
        QCOMPARE(parse_model("{\"takt\": 1.0, \"run\": {\"replications\": 100.0}}").run.replications, 100);
    }

    void refusals_name_line_and_cause() {
        const std::string start = "{\"takt\": 1,\n";
        const std::vector<std::pair<std::string, std::string>> cases{
            {"", "line 1: not valid JSON"},
            {"[]", "line 1: expected an object"},
            {"{}", "not a Takt model"},
            {"{\"takt\": 7, \"future\": 1}", "version 7"},
            {std::string(100, '['), "nested more deeply"},
            {start + "\"name\": \"a\",\n}", "line 3: not valid JSON"},
            {start + "\"links\": [{},]}", "No comma may follow"},
            {start + "\"name\": \"a\"\n\"unit\": \"h\"}", "A comma or a bracket may be missing"},
            {start + "\"name\": “a”}", "straight double quotes"},
            {start + "\"name\": \"a,\n}", "A closing quote may be missing"},
            {start + "\"run\": {\"end\": 1,5}}", "decimals with a point"},
            {"\xFF\xFE{", "UTF-16"},
            {start + "\"name\": \"\xB1\"}", "Save the file as UTF-8"},
            {start + "\"name\": \"a\",\n\"name\": \"b\"}", "line 3: the key \"name\" is repeated"},
            {start + "\"blcks\": []}", "line 2: unknown key \"blcks\". Did you mean \"blocks\"?"},
            {start + "\"unit\": \"mins\"}", "Did you mean \"min\"?"},
            {start + "\"run\": {\"replications\": 2.7\n}}", "line 2: run, replications: expected a whole number"},
            {start + "\"run\": {\"seed\": -1}}", "run, seed: expected a whole number from 0"},
            {start + "\"run\": {\"end\": null}}", "not null"},
            {start + "\"links\": [{\"from\": \"A\"}]}", "the key \"to\" is missing"},
            {start + "\"blocks\": [{\"name\": \"A\", \"kind\": \"facility\", \"failures\": {\"repiar\": 1}}]}",
             "block \"A\", failures: unknown key \"repiar\". Did you mean \"repair\"?"},
        };
        for (const auto& [text, expected] : cases) {
            std::string message = "accepted";
            try {
                parse_model(text);
            } catch (const InputError& error) {
                message = error.what();
            }
            QVERIFY2(message.contains(expected), message.c_str());
        }
    }
};

TAKT_TEST(ModelFileTest)
#include "model_file_test.moc"
