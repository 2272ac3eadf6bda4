#include "engine/model/people.hpp"
#include "ui/panels/people_editors.hpp"
#include "ui/panels/place_choice.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {
namespace {

/// One of the values of its `clock`, or `at`.
std::string occasion_of_break(const Table& one) {
    return one.contains("at") ? "at" : one.contains("clock") ? one["clock"].text : "busy";
}

void set_occasion_of_break(Table& one, const std::string& occasion) {
    const auto is_timed = [](const std::string& which) { return which == "busy" || which == "calendar"; };
    if (const std::string old = occasion_of_break(one); occasion != old && (!is_timed(old) || !is_timed(occasion))) {
        one.set("at", occasion == "at" ? "12:00" : "");
        one.set("between", occasion == "at" ? "" : occasion == "count" ? "10" : "3 h");
        one.set("first", {});
    }
    one.set("clock", occasion == "at" || occasion == "busy" ? "" : occasion);
}

/// A row's last cell is not shown. It says which break the row was, as rows are moved and removed.
TableBinding breaks_binding(const CurrentResource& current) {
    const auto get = [current](const Model& model) {
        Rows rows;
        for (const Table& one : breaks_of(model, current(model)))
            rows.push_back({one["name"].text, one["repair"].text, std::to_string(rows.size())});
        return rows;
    };
    const auto set = [current](Model& model, const Rows& rows) {
        std::vector<Table> old = breaks_of(model, current(model));
        const bool is_first = old.empty();
        old.emplace_back().set(is_first ? "at" : "between", is_first ? "12:00" : "3 h");
        std::vector<Table> breaks;
        for (const Cells& cells : rows) {
            Table& one = breaks.emplace_back(old.at(std::stoul(cells[2])));
            one.set("name", cells[0]);
            one.set("repair", cells[1]);
        }
        set_breaks(model, current(model), breaks);
    };
    const auto fresh = [current](Model& model, const Rows& rows) {
        if (current(model).empty())
            throw InputError("First add a resource.");
        return Cells{rows.empty() ? "Lunch" : "Rest", rows.empty() ? "30 min" : "10 min", std::to_string(rows.size())};
    };
    return {.noun = "break",
            .columns = {{"Break"}, {"Lasts", Scope::model}},
            .get = get,
            .set = set,
            .fresh = fresh,
            .ordered = true};
}

/// The break that is selected in the list.
struct EditedBreak {
    CurrentResource resource;
    TableEditor* list;

    /// Nothing if there is none.
    std::optional<Table> get(const Model& model) const {
        const std::vector<Table> breaks = breaks_of(model, resource(model));
        const int row = list->current_row();
        return row >= 0 && row < std::ssize(breaks) ? std::optional(breaks[row]) : std::nullopt;
    }

    Binding binding(const std::function<std::string(const Table&)>& read,
                    const std::function<void(Table&, const std::string&)>& write) const {
        return {[*this, read](const Model& model) { return read(get(model).value_or(Table())); },
                [*this, write](Model& model, const std::string& text) {
                    if (std::vector<Table> breaks = breaks_of(model, resource(model)); get(model)) {
                        write(breaks[list->current_row()], text);
                        set_breaks(model, resource(model), breaks);
                    }
                }};
    }

    Binding binding(std::string_view key) const {
        return binding([key](const Table& one) { return one[key].text; },
                       [key](Table& one, const std::string& text) { one.set(key, text); });
    }
};

void add_break_rows(Form& form, const EditedBreak& edited) {
    const auto show_for = [&](const Form::Row& row, const std::vector<std::string>& occasions) {
        form.follow([=, &model = form.model()] {
            const std::optional<Table> one = edited.get(model);
            row.editor->parentWidget()->setVisible(one && std::ranges::contains(occasions, occasion_of_break(*one)));
        });
    };
    const auto described = [](std::string_view key) {
        return *std::ranges::find(fields_of_breaks(), key, &Field::key);
    };
    const auto expression = [&](Field field, std::string_view label, FieldType type) {
        field.label = label;
        field.type = type;
        return add_expression(form, field, edited.binding(field.key),
                              [edited, &model = form.model()] { return edited.resource(model); });
    };
    const std::vector<std::string> all{"at", "busy", "calendar", "count"};
    Field occasion = described("clock");
    occasion.label = "It falls due";
    occasion.choices = {{"at", "At set times of the week"},
                        {"busy", "After being in use for a time"},
                        {"calendar", "After a time, in use or not"},
                        {"count", "After a number of uses"}};
    show_for(add_choice(form, occasion, edited.binding(occasion_of_break, set_occasion_of_break)), all);
    show_for(add_line(form, described("at"), edited.binding("at")), {"at"});
    show_for(expression(described("between"), "Time between breaks", FieldType::duration), {"busy", "calendar"});
    show_for(expression(described("between"), "Uses between breaks", FieldType::count), {"count"});
    show_for(expression(described("first"), "First after", FieldType::number), {"busy", "calendar", "count"});
    for (const Field& field : fields_of_breaks())
        if (field.type == FieldType::place && !form.model().floor.places.empty())
            show_for(add_place(form, field, edited.binding(field.key)), all);
}

} // namespace

void add_breaks_section(Form& form, const CurrentResource& current) {
    const auto summary = [=, &model = form.model()] {
        const std::size_t count = breaks_of(model, current(model)).size();
        return count == 0 ? QString() : qt(current(model)) + QString(" has %1").arg(count);
    };
    form.add_section("Breaks", {"failures"}, summary, [=, &form] {
        TableEditor* list =
            add_table(form, "failures", {}, "Each unit takes them by itself, once it has finished what it is doing.",
                      breaks_binding(current));
        QObject::connect(list, &TableEditor::current_row_changed, &form, &Form::refresh);
        QObject::connect(&form, &Form::focusing, list, [list](const Place& place) {
            if (place.field == "failures")
                list->go_to({}, qt(place.entry).section(',', 0, 0).toInt() - 1);
        });
        add_break_rows(form, {current, list});
    });
}

} // namespace takt::ui
