#include "ui/panels/pages.hpp"

#include "engine/edit/definitions.hpp"
#include "engine/edit/names.hpp"
#include "engine/model/caption.hpp"
#include "engine/model/costs.hpp"
#include "ui/panels/carrier_choice.hpp"
#include "ui/panels/field_tables.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/floor_pages.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/panels/place_choice.hpp"
#include "ui/panels/shift_choice.hpp"
#include "ui/panels/stock_editors.hpp"
#include "ui/panels/stops_editor.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace takt::ui {
namespace {

/// Stands for "An expression…" in a list of named choices.
constexpr std::string_view by_expression = "(expression)";

constexpr int most_links_listed = 20;

constexpr const char* various = "various";

QString meaning_of_nothing(const Block& block, const Field& field) {
    const auto is_given = [&](std::string_view key) { return block.fields.contains(key); };
    return std::ranges::any_of(field.excludes, is_given) ? QString()
                                                         : qt(field.if_empty.empty() ? field.fallback : field.if_empty);
}

void add_jockeying_button(Form& form, const std::vector<int>& queues) {
    QPushButton* button = link_button("Let the last in line change between them", form, [&form, queues] {
        form.edit("Link", [&](Model& model) {
            std::vector<std::string> names;
            names.reserve(queues.size());
            for (const int queue : queues)
                names.push_back(model.blocks[queue].name);
            let_change_lines(model, names);
        });
    });
    button->setObjectName("jockeying");
    button->setToolTip("Links them so that the last of a line goes to one that is two shorter");
    form.add_widget(button);
}

/// Adds the editors of the blocks' fields to a form.
struct BlockFields {
    Form& form;
    EditedBlocks blocks;

    const Block& block() const { return blocks.first(form.model()); }

    Binding binding(const Field& field) const {
        // A list shows nothing for a value that is not among its choices.
        const auto get = [blocks = blocks, key = field.key,
                          is_list = field.type == FieldType::choice](const Model& model) {
            return is_list && blocks.differ(model, key) ? various : blocks.value(model, key).text;
        };
        return {get, [blocks = blocks, key = field.key](Model& model, const std::string& text) {
                    blocks.set(model, key, text);
                }};
    }

    Form::Row expression(const Field& field) const {
        // A field that is empty because the blocks differ does not stand for its default.
        Field shown = field;
        if (blocks.differ(form.model(), field.key))
            shown.fallback = {};
        Form::Row row = add_expression(form, shown, binding(field), [*this] {
            return blocks.are_several() ? std::string(describe(block().kind).key) : block().name;
        });
        form.follow([*this, field, line = static_cast<QLineEdit*>(row.editor)] {
            line->setPlaceholderText(blocks.differ(form.model(), field.key) ? various
                                                                            : meaning_of_nothing(block(), field));
        });
        return row;
    }

    void add(const Field& field) const {
        // The editor of stops has all their fields.
        if (field.key.starts_with("failures.") && field.type != FieldType::stops)
            return;
        if (field.key == "speed" && block().kind == BlockKind::transport)
            return form.follow([*this, row = expression(field).editor->parentWidget()] {
                row->setVisible(blocks.value(form.model(), "by").empty());
            });
        // A section's heading says enough of its only field.
        Field shown = field;
        if (shown.label == shown.section)
            shown.label = {};
        switch (field.type) {
        case FieldType::duration:
        case FieldType::count:
        case FieldType::number: field.choices.empty() ? void(expression(field)) : named_choices(field); break;
        case FieldType::choice:
            // One that an expression can replace shares that field's list.
            if (field.excludes.empty())
                add_choice(form, field, binding(field));
            break;
        case FieldType::text:
            add_paragraph(form, shown, binding(field)).editor->setAccessibleName(qt(field.label));
            break;
        case FieldType::assignments: add_assignments(form, shown, blocks); break;
        case FieldType::units: add_units(form, field, blocks); break;
        case FieldType::type_mix: add_type_mix(form, field, blocks); break;
        case FieldType::setup: setup(field); break;
        case FieldType::file: data_file(field); break;
        case FieldType::schedule: shift(field); break;
        case FieldType::place: place(field); break;
        case FieldType::attribute: add_line(form, field, binding(field)); break;
        case FieldType::stops: add_stops(form, blocks); break;
        case FieldType::quantities: add_quantities(form, field, blocks); break;
        case FieldType::stock: add_stock_choice(form, field, binding(field)); break;
        case FieldType::resource: add_carrier(form, field, blocks); break;
        case FieldType::phrase: add_line(form, field, binding(field)); break;
        case FieldType::picture: icons(field); break;
        case FieldType::arguments:
        case FieldType::columns: break;
        }
        if (field.key == "routing" && !blocks.are_several())
            links();
        if (field.key == "rate" && !blocks.are_several() && form.hooks().count_rates)
            form.add_widget(link_button("Count the day's rates in a file…", form,
                                        [*this] { form.hooks().count_rates(block().name); }));
        if (field.key == "target_time" && !blocks.are_several() && !form.model().outside)
            share_button();
        if (field.key == "time")
            route_hint();
    }

    void shift(const Field& field) const {
        const auto set = [blocks = blocks, key = field.key](Model& model, const std::string& choice) {
            blocks.set(model, key, shift_chosen(model, qt(choice)));
        };
        const Form::Row row = add_choice(form, field, {[](const Model&) { return std::string(); }, set});
        form.follow([*this, key = field.key, box = static_cast<QComboBox*>(row.editor)] {
            box->clear();
            for (const QString& choice : shift_choices(form.model()))
                box->addItem(choice, choice);
            box->setCurrentIndex(
                blocks.differ(form.model(), key) ? -1 : box->findData(choice_of_shift(block().fields[key].text)));
        });
        QPushButton* edit =
            link_button("Edit the week…", form, [*this] { Q_EMIT form.part_requested(Place::Part::schedule); });
        row.beside_label->addWidget(edit);
        form.follow([*this, edit, key = field.key] { edit->setVisible(block().fields.contains(key)); });
    }

    void icons(const Field& field) const {
        auto* box = static_cast<QComboBox*>(add_choice(form, field, binding(field)).editor);
        for (int n = 0; n < box->count(); ++n)
            box->setItemIcon(n, n == 0 ? kind_icon(block().kind) : icon(box->itemData(n).toString()));
    }

    void place(const Field& field) const {
        if (field.key == "place" && !blocks.are_several())
            add_footprint(form, [blocks = blocks](const Model& model) {
                const Block& block = blocks.first(model);
                return block.fields.contains("place") ? block.fields["place"].text : block.name;
            });
        add_place(form, field, binding(field));
    }

    void share_button() const {
        QPushButton* button = link_button("Measure the share that leaves here", form, [*this] {
            if (form.edit("Add measure", [&](Model& model) { measure_share(model, block().name); }))
                Q_EMIT form.part_requested(Place::Part::measure);
        });
        button->setObjectName("measure share");
        button->setToolTip("Makes it a figure that a comparison or a search can use");
        form.add_widget(button);
    }

    void route_hint() const {
        QLabel* hint = form.add_hint("Where a route's step has a time, that is used in place of this one.");
        form.follow([*this, hint] {
            const auto is_timed_here = [&](const RouteStep& step) {
                return step.at == block().name && !step.time.empty();
            };
            hint->setVisible(!blocks.value(form.model(), "time").empty() &&
                             std::ranges::any_of(form.model().types, [&](const EntityType& type) {
                                 return std::ranges::any_of(type.route, is_timed_here);
                             }));
        });
    }

    /// A list of common expressions in words, and the expression itself only on request. A queue's `order` and
    /// `order_by` share one list.
    void named_choices(const Field& field) const {
        const Field* order = field.excludes.empty() ? nullptr : describe(block().kind).field(field.excludes[0]);
        Field list =
            order ? *order : Field{"choice", field.label, FieldType::choice, "", "", field.help, "", {{"", "Nothing"}}};
        const std::size_t plain_choices = list.choices.size();
        list.choices.insert(list.choices.end(), field.choices.begin(), field.choices.end());
        list.choices.push_back({by_expression, "An expression…"});

        const auto requested = std::make_shared<bool>(false);
        const auto get = [=, blocks = blocks](const Model& model) {
            const std::string text = blocks.value(model, field.key).text;
            if (!*requested && (blocks.differ(model, field.key) || blocks.differ(model, "order")))
                return std::string(various);
            if (*requested || (!text.empty() && std::ranges::count(field.choices, text, &Choice::value) == 0))
                return std::string(by_expression);
            return text.empty() ? blocks.value(model, "order").text : text;
        };
        const auto set = [=, blocks = blocks](Model& model, const std::string& value) {
            *requested = value == by_expression;
            const auto place = std::ranges::find(list.choices, value, &Choice::value) - list.choices.begin();
            if (!*requested)
                blocks.set(model, order && std::cmp_less(place, plain_choices) ? order->key : field.key, value);
            if (value == "due")
                give_due_dates(model);
        };
        auto* box = static_cast<QComboBox*>(add_choice(form, list, {get, set}).editor);
        Field written = field;
        written.label = order ? field.label : "Expression";
        QWidget* row = expression(written).editor->parentWidget();
        QLabel* of_due = form.add_hint("The generator gives each entity its due date, under Set on entry.");
        const auto show_if_wanted = [row, of_due, box] {
            row->setVisible(box->currentData() == qt(by_expression));
            of_due->setVisible(box->currentData() == "due");
        };
        form.follow(show_if_wanted);
        QObject::connect(box, &QComboBox::activated, row, show_if_wanted);
    }

    void setup(const Field& field) const {
        Field single = field;
        single.type = FieldType::duration;
        QWidget* row = expression(single).editor->parentWidget();
        form.follow([*this, row] { row->setVisible(blocks.value(form.model(), "setup").table.empty()); });
        add_changeovers(form, field, blocks);
    }

    void data_file(const Field& field) const {
        if (!form.hooks().data_file_editor || blocks.are_several())
            return void(add_line(form, field, binding(field)));
        auto* holder = new QWidget;
        (new QVBoxLayout(holder))->setContentsMargins({});
        form.add_row(std::string(field.key), qt(field.label), qt(field.help), holder);
        // That editor knows its block by name.
        form.follow([*this, holder, name = std::optional<std::string>()]() mutable {
            if (std::exchange(name, block().name) == block().name)
                return;
            qDeleteAll(holder->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
            holder->layout()->addWidget(form.hooks().data_file_editor(*name));
        });
    }

    void link_counts() const {
        for (const int number : counted_links(form.model(), block())) {
            const Link& link = form.model().links[number];
            const bool joins = block().kind == BlockKind::join;
            const QString label = (joins ? "Parts from " : "Entities to ") + qt(joins ? link.from : link.to).left(24);
            // A field's texts outlive its editor, so the label is set apart.
            const Form::Row row =
                add_expression(form, {"count", "Count", FieldType::count, "", "1"},
                               bind_text([number](auto& m) -> auto& { return m.links[number].count; }),
                               [name = joins ? link.from : link.to] { return name; });
            static_cast<QLabel*>(row.beside_label->itemAt(0)->widget())->setText(label);
            row.editor->setAccessibleName(label);
        }
    }

    /// The way to a link for those who use no pointer.
    void links() const {
        auto* list = new QWidget;
        (new QVBoxLayout(list))->setContentsMargins({});
        list->layout()->setSpacing(0);
        form.add_widget(list);
        form.follow([*this, list] {
            qDeleteAll(list->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
            const std::vector<Link>& links = form.model().links;
            for (int n = 0; n < std::ssize(links) && list->layout()->count() < most_links_listed; ++n)
                if (links[n].from == block().name)
                    list->layout()->addWidget(link_button("Link to " + qt(links[n].to).left(28).replace('&', "&&"),
                                                          form,
                                                          [*this, n] { form.document().select({.links = {n}}); }));
            list->setVisible(list->layout()->count() > 0);
        });
    }

    QString summary(const std::vector<const Field*>& fields) const {
        for (const Field* field : fields) {
            if (blocks.differ(form.model(), field->key))
                return various;
            if (field->key.starts_with("failures.") && !stops_summary(block()).isEmpty())
                return stops_summary(block());
            const Value& value = block().fields[field->key];
            if (value.empty() || (!value.text.empty() && value.text == field->fallback))
                continue;
            if (const auto choice = std::ranges::find(field->choices, value.text, &Choice::value);
                choice != field->choices.end())
                return qt(choice->label).toLower();
            // A bare number would be taken for that of the section's first field.
            if (field != fields.front() && field->type <= FieldType::count)
                return qt(field->label).toLower() + ' ' + qt(value.text);
            return field->type == FieldType::units ? qt(units_caption(value.table))
                   : value.text.empty() ? qt(value.table.entries[0].name) + (value.table.size() > 1 ? ", …" : "")
                                        : qt(value.text);
        }
        return {};
    }
};

} // namespace

std::vector<int> counted_links(const Model& model, const Block& block) {
    std::vector<int> links;
    for (int n = 0; n < std::ssize(model.links) && std::ssize(links) < most_links_listed; ++n)
        if ((block.kind == BlockKind::join && model.links[n].to == block.name) ||
            (block.kind == BlockKind::split && model.links[n].from == block.name))
            links.push_back(n);
    return links;
}

Form* block_page(Document& document, const FieldHooks& hooks, const std::vector<int>& numbers) {
    const EditedBlocks blocks(numbers);
    const Kind& kind = describe(blocks.first(document.model()).kind);
    auto* form = new Form(document, hooks, [&document, blocks] {
        return Place{Place::Part::block, blocks.first(document.model()).name};
    });
    const BlockFields fields{*form, blocks};
    if (blocks.are_several()) {
        form->add_heading(kind_icon(kind.id),
                          plain_label(QString("%1 × %2").arg(numbers.size()).arg(qt(kind.label)), "title"),
                          "A change goes to all of them.");
        add_measure_button(*form);
        if (constexpr std::size_t most_lines = 12; has_queue(kind.id) && numbers.size() <= most_lines)
            add_jockeying_button(*form, numbers);
    } else {
        LineField* name =
            bound_line(*form, "Rename",
                       {[blocks](const Model& model) { return blocks.first(model).name; },
                        [block = numbers[0]](Model& model, const std::string& to) { rename_block(model, block, to); }});
        name->setObjectName("name");
        name->setAccessibleName("Name");
        name->setProperty("look", "title");
        name->setToolTip(plain_tooltip(qt(kind.help)));
        form->add_heading(kind_icon(kind.id), name, qt(kind.label));
        fields.link_counts();
    }

    if (kind.id == BlockKind::stock)
        add_stock_fields(*form, blocks, [&](const Field& field) {
            return field.type == FieldType::choice ? add_choice(*form, field, fields.binding(field))
                                                   : fields.expression(field);
        });
    std::vector<std::string_view> sections;
    for (const Field& field : kind.fields) {
        if (field.section.empty() && kind.id != BlockKind::stock)
            fields.add(field);
        else if (!field.section.empty() && std::ranges::count(sections, field.section) == 0)
            sections.push_back(field.section);
    }
    if (!kind.fields.front().section.empty())
        form->add_hint(qt(kind.help));
    // A transport is wherever its entities are.
    if (kind.id == BlockKind::transport)
        std::erase(sections, kind.field("place")->section);
    for (const std::string_view section : sections) {
        std::vector<const Field*> members;
        std::vector<std::string> keys;
        for (const Field& field : kind.fields) {
            if (field.section == section) {
                members.push_back(&field);
                keys.emplace_back(field.key);
            }
        }
        const Field& first = *members[0];
        if (first.key == "place" && document.model().floor.empty() && !fields.block().fields.contains("place"))
            continue;
        const QString usual = first.if_empty.empty() || section == cost_section ? "none" : qt(first.if_empty);
        const auto fill = [fields, members] {
            for (const Field* field : members)
                fields.add(*field);
        };
        form->add_section(qt(section), keys, [fields, members] { return fields.summary(members); }, fill, usual);
    }
    return form;
}

} // namespace takt::ui
