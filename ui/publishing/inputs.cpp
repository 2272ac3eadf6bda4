#include "ui/publishing/inputs.hpp"

#include "engine/data/catalogue.hpp"
#include "engine/model/costs.hpp"
#include "engine/model/people.hpp"
#include "engine/model/stops.hpp"
#include "engine/run/preview.hpp"
#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {
namespace {

using Lines = std::vector<ResultTable::Line>;

/// Puts a model's fields into words.
class InputWords {
public:
    explicit InputWords(const Model& model) : model_(model), previewer_(model) {
        for (const Link& link : model.links)
            links_.emplace(link.from, &link);
    }

    /// As it was written, and then what that comes to.
    QString expression(const std::string& text, bool is_duration = false) {
        const QString unit = is_duration ? ' ' + qt(symbol(model_.unit)) : "";
        QString written = qt(text).replace("+-", "±");
        const Preview found = previewer_(text, is_duration);
        const auto number = [](double value) { return qt(with_digits(value, 3)); };
        if (parse_number<double>(text))
            return written + unit;
        if (found.form == Preview::Form::constant && !written.front().isDigit() && std::abs(found.mean) < latest_time)
            return written + ", which is " + qt(with_digits(found.mean, 5)) + unit;
        if (found.form != Preview::Form::random)
            return written;
        if (const double reach = std::sqrt(3 * found.variance); found.family == "uniform")
            return written + ": anything from " + number(found.mean - reach) + " to " + number(found.mean + reach) +
                   unit;
        std::vector<double> draws = found.draws;
        std::ranges::sort(draws);
        const auto bound = [&](double share) {
            return qt(with_digits(draws[static_cast<std::size_t>(share * draws.size())], 2));
        };
        return QString("%1: random, %2%3 on average, mostly %4 to %5")
            .arg(written, number(found.mean), unit, bound(0.1), bound(0.9));
    }

    /// `joint` has the name for its %1 and the value for its %2.
    QString table(const Table& entries, const QString& joint, bool is_duration = false) {
        QStringList parts;
        for (const auto& [name, value] : entries)
            parts << joint.arg(qt(name), expression(value.text, is_duration));
        return parts.join("; ");
    }

    QString field(const Field& described, const Value& value) {
        for (const Choice& choice : described.choices)
            if (choice.value == value.text)
                return qt(choice.label);
        switch (described.type) {
        case FieldType::duration: return expression(value.text, true);
        case FieldType::number:
        case FieldType::count: return expression(value.text);
        case FieldType::assignments: return table(value.table, "%1 becomes %2");
        case FieldType::quantities: return table(value.table, "%2 of %1");
        case FieldType::units: return claims(value.table);
        case FieldType::setup: return value.table.empty() ? expression(value.text, true) : setups(value.table);
        case FieldType::type_mix: return value.table.empty() ? qt(value.text) : table(value.table, "%1, weight %2");
        default: return value.table.empty() ? qt(value.text) : table(value.table, "%1: %2");
        }
    }

    Lines block(const Block& about) {
        Lines lines{{qt(about.name), QString("Kind"), qt(describe(about.kind).label)}};
        for (const Field& described : describe(about.kind).fields) {
            if (described.key.starts_with("failures."))
                continue;
            const bool is_spelled_out = described.section.empty() && described.type != FieldType::choice;
            if (const Value value = is_spelled_out && !about.fields.contains(described.key)
                                        ? Value(std::string(described.fallback))
                                        : about.fields[described.key];
                !value.empty())
                lines.push_back({{}, qt(described.label), field(described, value)});
        }
        for (const Table& each : stops_of(about))
            lines.push_back({{},
                             each.contains("name")      ? qt(each["name"].text)
                             : each.contains("planned") ? "Planned stop"
                                                        : "Failures",
                             stop(each)});
        QStringList ways;
        for (auto [link, end] = links_.equal_range(about.name); link != end; ++link)
            ways << way(*link->second);
        if (!ways.empty())
            lines.push_back({{}, QString("Goes on to"), ways.join("; ")});
        return lines;
    }

    Lines type(const EntityType& about) {
        Lines lines;
        if (!about.priority.empty() || (about.attributes.empty() && about.route.empty()))
            lines.push_back({{}, QString("Priority"), about.priority.empty() ? "0" : expression(about.priority)});
        for (const auto& [name, value] : about.attributes)
            lines.push_back({{}, qt(name), expression(value.text)});
        for (int step = 0; const RouteStep& each : about.route) {
            QString label = QString("Step %1:").arg(++step);
            for_each_alternative(each, [&](const auto& one) {
                QStringList terms{one.time.empty() ? "the block's own time" : expression(one.time, true),
                                  each.any.empty() ? "" : table(each.set, "%1 becomes %2"),
                                  table(one.set, "%1 becomes %2"), each.when.empty() ? "" : "only if " + qt(each.when),
                                  each.next.empty() ? "" : "then step " + qt(each.next)};
                terms.removeAll("");
                lines.push_back({{}, std::exchange(label, "or") + ' ' + qt(one.at), terms.join("; ")});
            });
        }
        lines.front().front() = qt(about.name);
        return lines;
    }

    QString record(const Record& about) {
        const auto either = [](const std::vector<std::string>& blocks) {
            QStringList names;
            for (const std::string& block : blocks)
                names << qt(block);
            return names.join(" or ");
        };
        const QString end = (about.after_wait ? "the start of work at " : "entering ") + either(about.at);
        const QString what = about.value.empty() ? "The time from " + either(about.from) + " to " + end
                                                 : qt(about.value) + ", on " + end +
                                                       (about.from.empty() ? "" : " after " + either(about.from));
        return what + (about.target.empty() ? "" : "; target " + expression(about.target));
    }

    QString resource(const Entry& about) {
        const std::string& shift = model_.resource_fields[about.name].table["shift"].text;
        QString text = expression(about.value.text) + (shift.empty() ? "" : ", on duty in “" + qt(shift) + "”");
        if (const Table& fields = model_.resource_fields[about.name].table; fields.contains("speed"))
            text += "; speed " + expression(fields["speed"].text) +
                    (fields.contains("home") ? ", starting at " + qt(fields["home"].text) : "");
        for (const Table& one : breaks_of(model_, about.name)) {
            QStringList terms;
            for (const Field& described : fields_of_breaks())
                if (described.key != "name" && one.contains(described.key))
                    terms << qt(described.label).toLower() + ' ' + field(described, one[described.key]);
            text += "; " + (one.contains("name") ? qt(one["name"].text) : "break") + ": " + terms.join(", ");
        }
        for (const Field& cost : resource_cost_fields())
            if (const Value& value = model_.resource_fields[about.name].table[cost.key]; !value.empty())
                text += "; " + qt(cost.label).toLower() + ": " + expression(value.text);
        return text;
    }

    QString claims(const Table& all) {
        QStringList parts;
        for (const Entry& claim : all)
            parts << table({claim}, is_for_same(claim.value) ? "%2 of %1, the same as before" : "%2 of %1");
        return parts.join("; ");
    }

    /// One that is too long to read in a report is only described.
    Lines data_table(const DataTable& about) const {
        constexpr std::size_t most_cells_listed = 600;
        try {
            const TableContents contents(model_, about);
            const DataSheet& sheet = contents.sheet();
            const QString use = about.name == model_.types_from    ? "Entity types"
                                : about.name == model_.routes_from ? "Steps of routes"
                                                                   : "Values";
            Lines lines{{qt(about.name), use,
                         QString("%1 rows of %2 columns, from %3")
                             .arg(sheet.rows())
                             .arg(sheet.columns.size())
                             .arg(about.file.empty() ? "the model" : qt(sheet.source))}};
            for (std::size_t row = 0; row < sheet.rows() && sheet.rows() * sheet.columns.size() <= most_cells_listed;
                 ++row) {
                QStringList cells;
                for (const Column& column : std::span(sheet.columns).subspan(1))
                    if (!column[row].empty())
                        cells << qt(column.header) + ": " + qt(column[row]);
                lines.push_back({{}, qt(sheet.columns[0][row]), cells.join("; ")});
            }
            return lines;
        } catch (const InputError& error) {
            return {{qt(about.name), QString("Not read"), qt(error.what())}};
        }
    }

    QString schedule(const Schedule& about) {
        if (!about.week.empty())
            return week(about);
        QStringList steps;
        for (const ScheduleStep& step : about.steps)
            steps << qt(step.value) + " from " + expression(step.from, true);
        return steps.join("; ") + (about.repeat.empty() ? "" : ". It repeats every " + expression(about.repeat, true));
    }

private:
    QString week(const Schedule& about) {
        QStringList spans;
        for (const auto& [span, value] : about.week)
            spans << qt(span) + ": " + (value == "0" && !spans.empty() ? "a break" : expression(value));
        QStringList closed;
        for (const std::string& dates : about.closed)
            closed << qt(dates).replace("..", " to ");
        return spans.join('\n') + "\nAt other times: 0" + (closed.empty() ? "" : "\nClosed on " + closed.join(", "));
    }

    QString stop(const Table& about) {
        const bool counts = about["clock"].text == "count";
        const QString measure = counts ? "Pieces" : about["clock"].text == "calendar" ? "Time" : "Working time";
        QStringList lines{about.contains("at") ? "At " + qt(about["at"].text)
                                               : measure + " between: " + expression(about["between"].text, !counts),
                          "Takes " + expression(about["repair"].text, true)};
        if (about.contains("first"))
            lines << "The first after " + expression(about["first"].text, !counts);
        if (about.contains("uses"))
            lines << "Needs " + table(about["uses"].table, "%2 of %1") +
                         (about.contains("priority") ? ", with priority " + expression(about["priority"].text) : "");
        if (about.contains("planned"))
            lines << "Planned: it waits for the work in hand";
        return lines.join('\n');
    }

    QString setups(const Table& by_last_type) {
        QStringList parts;
        for (const auto& [last, next] : by_last_type)
            parts << "after " + qt(last) + ": " + table(next.table, "%2 for %1", true);
        return parts.join('\n');
    }

    QString way(const Link& link) {
        QStringList terms{link.on == LinkRole::overflow  ? "if the others are full"
                          : link.on == LinkRole::timeout ? "on giving up"
                                                         : "",
                          link.picks_last ? "the last in line" : "",
                          link.scrap ? "as scrap" : "",
                          link.when.empty() ? "" : "if " + qt(link.when),
                          link.weight.empty() ? "" : "weight " + qt(link.weight),
                          link.count.empty() ? "" : qt(link.count) + " at a time"};
        terms.removeAll("");
        return qt(link.to) + (terms.empty() ? "" : " (" + terms.join(", ") + ')');
    }

    const Model& model_;
    Previewer previewer_;
    std::multimap<std::string_view, const Link*> links_;
};

} // namespace

std::vector<paper::Part> inputs_in_words(const Model& model) {
    InputWords words(model);
    std::vector<paper::Part> parts;
    const auto add = [&](const QString& heading, const QStringList& header, const auto& things, const auto& lines_of) {
        Lines lines;
        for (const auto& thing : things)
            std::ranges::move(lines_of(thing), std::back_inserter(lines));
        if (lines.empty())
            return;
        parts.emplace_back(paper::Heading{heading, true});
        parts.emplace_back(paper::Grid{{header, std::move(lines)},
                                       header.size() == 2 ? std::vector{0.2, 0.8} : std::vector{0.2, 0.22, 0.58}});
    };
    const auto named = [&](const Entry& entry) { return Lines{{qt(entry.name), words.expression(entry.value.text)}}; };
    add("Parameters", {"Name", "Value"}, model.parameters, named);
    add("Resources", {"Name", "Units"}, model.resources,
        [&](const Entry& each) { return Lines{{qt(each.name), words.resource(each)}}; });
    add("Teams", {"Name", "Members"}, model.teams, [](const Team& each) {
        QStringList members;
        std::ranges::transform(each.members, std::back_inserter(members),
                               [](const std::string& name) { return qt(name); });
        return Lines{{qt(each.name), members.join(", else ")}};
    });
    add("Variables", {"Name", "First value"}, model.variables, named);
    add("Schedules", {"Name", "Values"}, model.schedules,
        [&](const Schedule& each) { return Lines{{qt(each.name), words.schedule(each)}}; });
    add("Entity types", {"Type", "Input", "Value"}, model.types,
        [&](const EntityType& each) { return words.type(each); });
    add("Tables", {"Table", "Row", "Cells"}, model.tables,
        [&](const DataTable& each) { return words.data_table(each); });
    add("Blocks", {"Block", "Input", "Value"}, model.blocks, [&](const Block& each) { return words.block(each); });
    add("Records", {"Name", "What is recorded"}, model.records,
        [&](const Record& each) { return Lines{{qt(each.name), words.record(each)}}; });
    add("Measures", {"Name", "Worked out as"}, model.measures,
        [](const Entry& each) { return Lines{{qt(each.name), qt(each.value.text)}}; });
    add("Scenarios", {"Name", "Settings"}, model.scenarios, [&](const Entry& each) {
        return Lines{{qt(each.name), each.value.table.empty() ? "as above" : words.table(each.value.table, "%1 = %2")}};
    });
    return parts;
}

} // namespace takt::ui
