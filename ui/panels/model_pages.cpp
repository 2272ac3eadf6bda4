#include "ui/panels/pages.hpp"

#include "engine/edit/names.hpp"
#include "engine/model/limits.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/table_editor.hpp"
#include "ui/style/text.hpp"

#include <QLabel>
#include <QLineEdit>

#include <charconv>

namespace takt::ui {
namespace {

template <typename Whole>
Binding bind_whole(Whole RunSettings::* member, Whole least, Whole most) {
    const auto set = [=](Model& model, const std::string& text) {
        Whole value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size() || value < least || value > most)
            throw InputError("That must be a whole number from " + std::to_string(least) + " to " +
                             std::to_string(most) + '.');
        model.run.*member = value;
    };
    return {[member](const Model& model) { return std::to_string(model.run.*member); }, set};
}

struct Definitions {
    Table Model::* table;
    const char* title;
    const char* noun;
    const char* value_heading;
    const char* fresh_name;
    const char* fresh_value;
    const char* help;
};

Definitions definitions_of(Place::Part part) {
    switch (part) {
    case Place::Part::variable:
        return {&Model::variables,
                "Variables",
                "variable",
                "First value",
                "variable",
                "0",
                "Numbers that change during a run. A block changes one under Set on entry, and any expression can read "
                "it."};
    case Place::Part::measure:
        return {&Model::measures,
                "Measures",
                "measure",
                "Expression",
                "measure",
                "0",
                "Figures of your own that are worked out from the report, such as 30 * agents + 2 * Calls.timed_out."};
    default:
        return {&Model::parameters,
                "Parameters",
                "parameter",
                "Value",
                "parameter",
                "1",
                "Named numbers that any field can use, and that a comparison or a search can vary."};
    }
}

TableBinding with_units_of_measures(TableBinding binding) {
    binding.columns.push_back({"Unit"});
    binding.get = [](const Model& model) {
        Rows rows = rows_of(model.measures);
        for (Cells& cells : rows)
            cells.push_back(model.measure_units[cells[0]].text);
        return rows;
    };
    binding.set = [](Model& model, const Rows& rows) {
        model.measures = table_of(rows);
        model.measure_units = {};
        for (const Cells& cells : rows)
            model.measure_units.set(cells[0], cells.size() > 2 ? cells[2] : "");
    };
    binding.fresh = [fresh = binding.fresh](Model& model, const Rows& rows) {
        Cells cells = fresh(model, rows);
        cells.emplace_back();
        return cells;
    };
    return binding;
}

} // namespace

Form* run_page(Document& document, const FieldHooks& hooks) {
    using enum FieldType;
    auto* form = new Form(document, hooks, [] { return Place{Place::Part::run}; });
    form->add_heading({}, plain_label("Run settings", "title"), "Select a block or a link to edit it here.");
    const auto time = [form](std::string_view key, std::string_view label, std::string_view help,
                             std::string RunSettings::* member) {
        const Binding binding = bind_text([member](auto& m) -> auto& { return m.run.*member; });
        auto* line = static_cast<QLineEdit*>(
            add_expression(*form, {key, label, duration, "Run", "", help}, binding, [] { return "run"; }).editor);
        line->setPlaceholderText(key == "end" ? "nothing can move" : "none");
    };
    time("end", "Run until", "If empty, until nothing can move any more.", &RunSettings::end);
    time("warmup", "Warm-up", "The statistics leave out this first part of a run.", &RunSettings::warmup);
    add_line(*form,
             {"replications", "Replications", count, "", "",
              "Runs with different random numbers, over which the figures are averaged."},
             bind_whole<std::int64_t>(&RunSettings::replications, 1, limits::replications));
    const std::vector<Choice> time_units{
        {"ms", "Milliseconds"}, {"s", "Seconds"}, {"min", "Minutes"}, {"h", "Hours"}, {"d", "Days"}};
    add_choice(*form,
               {"unit", "Time unit", choice, "", "", "Of the report, and of every time that is written without a unit.",
                "", time_units},
               {[](const Model& model) { return std::string(symbol(model.unit)); },
                [](Model& model, const std::string& unit) { model.unit = *unit_named(unit); }});

    const Model& model = document.model();
    form->add_section(
        "Calendar", {"start"}, [&model] { return qt(model.run.start); },
        [form] {
            add_line(*form,
                     {"start", "First day", text, "", "",
                      "A date such as 2027-03-01, whose midnight is time 0. If empty, the day of the earliest "
                      "arrival in the model's files."},
                     bind_text([](auto& m) -> auto& { return m.run.start; }));
        });
    form->add_section(
        "About this model", {}, [&model] { return qt(model.notes.empty() ? model.name : model.notes); },
        [form] {
            add_line(*form, {"title", "Name", text}, bind_text([](auto& m) -> auto& { return m.name; }));
            add_line(*form, {"currency", "Currency", text, "", "", "It is written after every cost, such as € or USD."},
                     bind_text([](auto& m) -> auto& { return m.currency; }));
            add_paragraph(*form, {"notes", "Notes", text}, bind_text([](auto& m) -> auto& { return m.notes; }));
        });
    form->add_section(
        "Results over time", {"sample_every", "report_every"},
        [&model] { return qt(model.run.sample_every + ' ' + model.run.report_every).trimmed(); },
        [time] {
            time("sample_every", "Sample the queues every", "The numbers waiting are written down at this interval.",
                 &RunSettings::sample_every);
            time("report_every", "Report for every", "The report is also given for each period of this length.",
                 &RunSettings::report_every);
        });
    form->add_section(
        "Random numbers", {"seed"},
        [&model] { return model.run.seed == 1 ? QString() : QString("seed %1").arg(model.run.seed); },
        [form] {
            add_line(*form, {"seed", "Seed", count, "", "", "The same seed gives the same results."},
                     bind_whole<std::uint64_t>(&RunSettings::seed, 0, std::numeric_limits<std::int64_t>::max()));
        },
        "seed 1");
    return form;
}

Form* definitions_page(Document& document, const FieldHooks& hooks, Place::Part part) {
    const Definitions kind = definitions_of(part);
    auto* form = new Form(document, hooks, [part] { return Place{part}; });
    form->add_heading({}, plain_label(kind.title, "title"), kind.help);
    std::optional<Scope> scope;
    if (part != Place::Part::parameter)
        scope = part == Place::Part::measure ? Scope::report : Scope::model;
    TableBinding binding{
        .noun = kind.noun,
        .columns = {{"Name"}, {kind.value_heading, scope}},
        .get = [kind](const Model& model) { return rows_of(model.*kind.table); },
        .set = [kind](Model& model, const Rows& rows) { model.*kind.table = table_of(rows); },
        .fresh = [kind](Model& model,
                        const Rows&) { return Cells{fresh_name(names_in(model), kind.fresh_name), kind.fresh_value}; },
        .rename =
            [part](Model& model, const std::string& from, const std::string& to) {
                // Blocks may set a name before it is declared a variable.
                part == Place::Part::variable&& attributes_in(model).contains(to) ? rename(model, {{from, to}})
                                                                                  : rename(model, from, to);
            }};
    if (part == Place::Part::measure) {
        add_table(*form, {}, {}, {}, with_units_of_measures(binding))->fit_column(2);
        add_record_list(*form);
    } else {
        add_table(*form, {}, {}, {}, binding);
    }
    return form;
}

} // namespace takt::ui
