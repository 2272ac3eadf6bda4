#include "ui/panels/stops_editor.hpp"

#include "engine/edit/names.hpp"
#include "engine/model/stops.hpp"
#include "engine/run/preview.hpp"
#include "engine/study/levers.hpp"
#include "engine/study/wording.hpp"
#include "ui/panels/field_tables.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/panels/table_editor.hpp"
#include "ui/style/text.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {
namespace {

/// What brings a stop on: one of the values of its `clock`, or `at`.
std::string occasion_of(const Table& stop) {
    return stop.contains("at") ? "at" : stop.contains("clock") ? stop["clock"].text : "busy";
}

/// A conveyor has no working time or pieces to count.
bool goes_by_calendar(const Block& block) {
    return block.kind == BlockKind::conveyor;
}

/// A number of pieces is no time, so what was given for the one is not kept for the other.
void set_occasion(Table& stop, const std::string& occasion) {
    const std::string old = occasion_of(stop);
    const auto is_timed = [](const std::string& one) { return one == "busy" || one == "calendar"; };
    if (occasion != old && !(is_timed(old) && is_timed(occasion))) {
        stop.set("at", occasion == "at" ? "Fri 14:00" : "");
        stop.set("between", occasion == "count" ? "100" : "");
        stop.set("first", {});
        if (is_timed(occasion) || !stop.contains("repair"))
            stop.set("repair", is_timed(occasion) ? "" : "10 min");
        stop.set("planned", is_timed(occasion) ? "" : "true");
    }
    stop.set("clock", occasion == "at" || occasion == "busy" ? "" : occasion);
}

std::string when_it_comes(const Table& stop) {
    const std::string& between = stop["between"].text;
    return stop.contains("at")            ? stop["at"].text
           : between.empty()              ? ""
           : occasion_of(stop) == "count" ? "every " + between + " pieces"
                                          : between;
}

/// NaN if it has none that can be told beforehand.
double mean_time(const Model& model, const std::string& time) {
    const Preview seen = time.empty() ? Preview() : preview(model, time, true);
    return seen.form == Preview::Form::constant || seen.form == Preview::Form::random ? seen.mean : no_figure;
}

/// A time keeps its shape. A mean alone stands for an exponential time, as MTBF and MTTR usually do.
std::string with_mean(const Model& model, const std::string& time, double mean) {
    const double old = mean_time(model, time);
    return old > 0 && std::isfinite(old) ? scaled(time, mean / old, model.unit, 6)
                                         : "exponential(" + with_digits(mean, 6) + ')';
}

double typed_mean(const Model& model, const std::string& text) {
    const Preview seen = preview(model, text, true, 1);
    if (seen.form != Preview::Form::constant || std::isnan(seen.mean) || seen.mean <= 0 || seen.mean >= latest_time)
        throw InputError("Type a mean time above 0, such as 120 or 2 h.");
    return seen.mean;
}

/// The stop that a set of rows edits.
struct EditedStop {
    EditedBlocks blocks;
    std::function<std::size_t()> number;

    Table get(const Model& model) const {
        const std::vector<Table> stops = stops_of(blocks.first(model));
        return number() < stops.size() ? stops[number()] : Table();
    }

    void change(Model& model, const std::function<void(Table&)>& apply) const {
        blocks.for_each(model, [&](Block& block) {
            std::vector<Table> stops = stops_of(block);
            stops.resize(std::max(stops.size(), number() + 1));
            apply(stops[number()]);
            set_stops(block, stops);
        });
    }

    /// Empty where the blocks differ.
    Binding binding(const std::string& key) const {
        return {[*this, key](const Model& model) {
                    return number() == 0 ? blocks.value(model, "failures." + key).text : get(model)[key].text;
                },
                [*this, key](Model& model, const std::string& text) {
                    change(model, [&](Table& stop) { stop.set(key, text); });
                }};
    }

    Binding mean_binding(const std::string& key) const {
        return {[time = binding(key)](const Model& model) {
                    const double mean = mean_time(model, time.get(model));
                    return std::isfinite(mean) ? with_digits(mean, 4) : "";
                },
                [*this, key](Model& model, const std::string& text) {
                    change(model, [&](Table& stop) {
                        stop.set(key, text.empty() ? "" : with_mean(model, stop[key].text, typed_mean(model, text)));
                    });
                }};
    }

    /// Typing one changes the time between, since a repair time is usually the better known.
    Binding availability_binding() const {
        const auto shown = [*this](const Model& model) {
            const double up = mean_time(model, binding("between").get(model));
            const double share = up / (up + mean_time(model, binding("repair").get(model)));
            return std::isfinite(share) ? with_digits(100 * share, 4) : "";
        };
        const auto set = [*this](Model& model, const std::string& text) {
            const auto percent = parse_number<double>(std::string_view(text).substr(0, text.find('%')));
            if (!percent || *percent <= 1 || *percent >= 100)
                throw InputError("Type the availability in percent, above 1 and below 100.");
            change(model, [&](Table& stop) {
                const double repair = mean_time(model, stop["repair"].text);
                if (!(repair > 0))
                    throw InputError("First give the MTTR, the mean time of a repair.");
                stop.set("between", with_mean(model, stop["between"].text, repair * *percent / (100 - *percent)));
            });
        };
        return {shown, set};
    }
};

/// Adds the rows of a stop, each of which shows only while it applies.
class StopRows {
public:
    StopRows(Form& form, EditedStop stop, std::function<bool()> is_current, bool is_first)
        : form_(form), stop_(std::move(stop)), is_current_(std::move(is_current)), is_first_(is_first) {}

    void add() const {
        const auto always = [](const Table&) { return true; };
        const auto comes = [](std::initializer_list<std::string> occasions) {
            return [all = std::vector(occasions)](const Table& stop) {
                return std::ranges::contains(all, occasion_of(stop));
            };
        };
        const auto is_timed = comes({"busy", "calendar"});

        Field occasion = described("clock");
        occasion.label = "A stop comes";
        occasion.choices = {{"busy", "After working for a time"},
                            {"calendar", "After a time, working or not"},
                            {"count", "After a number of pieces"},
                            {"at", "At set times of the week"}};
        if (goes_by_calendar(stop_.blocks.first(form_.model())))
            occasion.choices = {{"calendar", "After a time"}, occasion.choices.back()};
        show_while(add_choice(form_, occasion,
                              {[stop = stop_](const Model& model) {
                                   const std::string occasion = occasion_of(stop.get(model));
                                   return occasion == "busy" && goes_by_calendar(stop.blocks.first(model)) ? "calendar"
                                                                                                           : occasion;
                               },
                               [stop = stop_](Model& model, const std::string& to) {
                                   stop.change(model, [&](Table& each) { set_occasion(each, to); });
                               }})
                       .editor,
                   always);
        show_while(means(), [is_timed](const Table& stop) { return is_timed(stop) && !stop.contains("planned"); });
        show_while(if_planned("Time between stops", expression("between", described("between"))), is_timed);
        Field pieces = described("between");
        pieces.label = "Pieces between stops";
        pieces.type = FieldType::count;
        show_while(expression("between", pieces), comes({"count"}));
        show_while(add_line(form_, described("at"), stop_.binding("at")).editor, comes({"at"}));
        show_while(if_planned("Time it takes", expression("repair", described("repair"))), always);

        const auto exists = [](const Table& stop) { return stop.contains("repair") || stop.contains("planned"); };
        show_while(add_choice(form_, described("planned"), stop_.binding("planned")).editor, exists);
        show_while(add_line(form_, described("name"), stop_.binding("name")).editor,
                   [stop = stop_, &model = form_.model()](const Table& own) {
                       // Of several, the list has the names.
                       return (own.contains("name") || own.contains("planned")) &&
                              stops_of(stop.blocks.first(model)).size() == 1;
                   });
        show_while(if_planned("It needs", units()), always);
        show_while(expression("priority", described("priority")),
                   [](const Table& stop) { return stop.contains("uses") || stop.contains("priority"); });
        Field first = described("first");
        first.type = FieldType::number;
        show_while(expression("first", first), [](const Table& stop) {
            return stop.contains("first") || (stop.contains("planned") && !stop.contains("at"));
        });
    }

private:
    /// The problems of a further stop stand under the list, so its rows have keys that no field has.
    Field described(const std::string& key) const {
        Field field = *describe(BlockKind::facility).field("failures." + key);
        if (!is_first_)
            field.key = field.key.substr(field.key.find('.'));
        return field;
    }

    QWidget* expression(const std::string& key, const Field& field) const {
        return add_expression(form_, field, stop_.binding(key),
                              [stop = stop_, &model = form_.model()] {
                                  const std::string name = stop.get(model)["name"].text;
                                  return name.empty() ? stop.blocks.first(model).name : name;
                              })
            .editor;
    }

    QWidget* units() const {
        return add_units(
            form_, described("uses"), [stop = stop_](const Model& model) { return stop.get(model)["uses"].table; },
            [stop = stop_](Model& model, const Table& units) {
                stop.change(model, [&](Table& each) { each.set("uses", units); });
            });
    }

    QWidget* means() const {
        auto* line = new QWidget;
        auto* grid = new QGridLayout(line);
        grid->setContentsMargins({});
        grid->setVerticalSpacing(3);
        const auto add_mean = [&](const QString& name, const QString& help, const Binding& binding, bool is_time) {
            LineField* field = bound_line(form_, "Change " + name, binding);
            field->setObjectName((is_first_ ? "failures." : ".") + name.toLower());
            field->setAccessibleName(name);
            field->setToolTip(help);
            form_.follow([=, &model = form_.model()] { field->set_suffix(is_time ? qt(symbol(model.unit)) : "%"); });
            const int column = grid->count() / 2;
            grid->addWidget(plain_label(name, "small"), 0, column);
            grid->addWidget(field, 1, column);
        };
        add_mean("MTBF", "The mean time from a repair to the next failure", stop_.mean_binding("between"), true);
        add_mean("MTTR", "The mean time of a repair", stop_.mean_binding("repair"), true);
        add_mean("Availability", "MTBF / (MTBF + MTTR). Typing it changes the MTBF.", stop_.availability_binding(),
                 false);
        return form_.add_row({}, {}, {}, line).editor;
    }

    /// Nothing fails or is repaired in a planned stop, so its rows have other labels.
    QWidget* if_planned(const QString& words, QWidget* editor) const {
        auto* label = editor->parentWidget()->findChild<QLabel*>("label");
        form_.follow([=, usual = label->text(), stop = stop_, &model = form_.model()] {
            label->setText(stop.get(model).contains("planned") ? words : usual);
            editor->setAccessibleName(label->text());
        });
        return editor;
    }

    void show_while(QWidget* editor, const std::function<bool(const Table&)>& applies) const {
        form_.follow([=, row = editor->parentWidget(), rows = *this] {
            row->setVisible(rows.is_current_() && applies(rows.stop_.get(rows.form_.model())));
        });
    }

    Form& form_;
    EditedStop stop_;
    std::function<bool()> is_current_;
    bool is_first_;
};

bool have_equal_stops(const Model& model, const EditedBlocks& blocks) {
    return std::ranges::none_of(describe(BlockKind::facility).fields, [&](const Field& field) {
        return field.key.starts_with("failures.") && blocks.differ(model, field.key);
    });
}

/// A row's last cell is not shown. It says which stop the row was, as rows are moved and removed.
TableBinding stops_binding(const EditedBlocks& blocks) {
    const auto get = [blocks](const Model& model) {
        Rows rows;
        if (const std::vector<Table> stops = stops_of(blocks.first(model));
            stops.size() > 1 && have_equal_stops(model, blocks))
            for (const Table& stop : stops)
                rows.push_back({stop["name"].text, when_it_comes(stop), std::to_string(rows.size())});
        return rows;
    };
    const auto set = [blocks](Model& model, const Rows& rows) {
        std::vector<Table> old = stops_of(blocks.first(model));
        if (goes_by_calendar(blocks.first(model)))
            old.push_back({{"at", "Fri 14:00"}, {"repair", "10 min"}, {"planned", "true"}});
        else
            old.push_back({{"clock", "count"}, {"between", 100}, {"repair", "10 min"}, {"planned", "true"}});
        // A single stop has no row yet.
        std::vector<Table> stops(old.begin(), old.begin() + (old.size() == 2 ? 1 : 0));
        if (!stops.empty() && !stops[0].contains("name"))
            stops[0].set("name", stops[0].contains("planned") ? "Stop 1" : "Breakdown");
        for (const Cells& cells : rows) {
            Table& stop = stops.emplace_back(old.at(std::stoul(cells[2])));
            stop.set("name", cells[0]);
            if (const QString when = qt(cells[1]); !when.isEmpty() && cells[1] != when_it_comes(stop))
                stop.set(stop.contains("at") ? "at" : "between",
                         QString(when).remove("every ").remove(" pieces").toStdString());
        }
        blocks.for_each(model, [&](Block& block) { set_stops(block, stops); });
    };
    const auto fresh = [blocks](Model& model, const Rows&) {
        const std::size_t count = stops_of(blocks.first(model)).size();
        return Cells{"Stop " + std::to_string(count + 1), {}, std::to_string(count)};
    };
    return {.noun = "stop", .columns = {{"Stop"}, {"When"}}, .get = get, .set = set, .fresh = fresh, .ordered = true};
}

} // namespace

void add_stops(Form& form, const EditedBlocks& blocks) {
    TableEditor* list =
        add_table(form, "failures.more", {}, "Each stop has a clock of its own.", stops_binding(blocks));
    QObject::connect(list, &TableEditor::current_row_changed, &form, [&form] {
        form.refresh();
        form.show_problems();
    });
    QPushButton* remove = link_button("Remove this one", form, [&form, blocks] {
        form.edit("Remove stop",
                  [&](Model& model) { blocks.for_each(model, [](Block& block) { set_stops(block, {}); }); });
    });
    remove->setObjectName("remove only stop");
    list->add_button(remove);
    form.follow([=, &model = form.model()] {
        remove->setVisible(stops_of(blocks.first(model)).size() == 1);
        list->parentWidget()->setVisible(!stops_of(blocks.first(model)).empty() && have_equal_stops(model, blocks));
    });
    QObject::connect(&form, &Form::focusing, list, [list](const Place& place) {
        if (place.field == "failures.more")
            list->go_to({}, qt(place.entry).section(',', 0, 0).toInt() - 1);
    });
    const auto current = [list] { return static_cast<std::size_t>(std::max(list->current_row(), 0)); };
    StopRows(form, {blocks, [] { return std::size_t{0}; }}, [current] { return current() == 0; }, true).add();
    StopRows(
        form, {blocks, [current] { return std::max<std::size_t>(current(), 1); }}, [current] { return current() > 0; },
        false)
        .add();
}

QString stops_summary(const Block& block) {
    const std::vector<Table> stops = stops_of(block);
    if (stops.size() != 1)
        return stops.empty() ? QString() : QString("%1 stops").arg(stops.size());
    const std::string when = when_it_comes(stops[0]);
    return qt(when.empty() ? stops[0].entries[0].name : when);
}

} // namespace takt::ui
