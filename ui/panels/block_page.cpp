#include "ui/panels/pages.hpp"

#include "engine/edit/definitions.hpp"
#include "engine/edit/names.hpp"
#include "ui/canvas/captions.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/panels/table_editor.hpp"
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

/// What an empty field means, if it has no default to show.
QString meaning_of_nothing(const Block& block, std::string_view key) {
    if (key == "interval" && !block.fields.contains("rate") && !block.fields.contains("file"))
        return "on demand";
    return key == "capacity"     ? "unlimited"
           : key == "stop_after" ? "a number of entities"
           : key == "patience"   ? "endless"
                                 : "";
}

QStringList type_choices(const Model& model) {
    QStringList names;
    for (const EntityType& type : model.types)
        names << qt(type.name);
    return names;
}

QStringList resource_choices(const Model& model) {
    QStringList names;
    for (const Entry& resource : model.resources)
        names << qt(resource.name);
    return names;
}

Rows setup_rows(const Table& setups) {
    Rows rows;
    for (const Entry& from : setups)
        for (const Entry& to : from.value.table)
            rows.push_back({from.name, to.name, to.value.text});
    return rows;
}

Table setup_table(const Rows& rows) {
    Table setups;
    for (const Cells& cells : rows) {
        Rows from = rows_of(setups[cells[0]].table);
        from.push_back({cells[1], cells[2]});
        setups.set(cells[0], table_of(from));
    }
    return setups;
}

/// Adds the editors of one block's fields to a form. The block is known by its number, which outlasts a renaming.
struct BlockFields {
    Form& form;
    int number;

    const Block& block() const { return form.model().blocks[number]; }

    Binding binding(std::string_view key) const {
        return {[n = number, key](const Model& model) { return model.blocks[n].fields[key].text; },
                [n = number, key](Model& model, const std::string& text) { set_field(model.blocks[n], key, text); }};
    }

    Form::Row expression(const Field& field) const {
        Form::Row row = add_expression(form, field, binding(field.key), [*this] { return block().name; });
        if (field.fallback.empty())
            form.follow([*this, key = field.key, line = static_cast<QLineEdit*>(row.editor)] {
                line->setPlaceholderText(meaning_of_nothing(block(), key));
            });
        return row;
    }

    void add(const Field& field) const {
        // A section's heading says enough of its only field.
        Field shown = field;
        if (shown.label == shown.section)
            shown.label = {};
        switch (field.type) {
        case FieldType::duration:
        case FieldType::count:
        case FieldType::number: field.choices.empty() ? void(expression(field)) : named_choices(field); break;
        case FieldType::choice:
            if (field.key != "order")
                add_choice(form, field, binding(field.key));
            break;
        case FieldType::text:
            add_paragraph(form, shown, binding(field.key)).editor->setAccessibleName(qt(field.label));
            break;
        case FieldType::assignments: assignments(shown); break;
        case FieldType::units: units(field); break;
        case FieldType::type_mix: type_mix(field); break;
        case FieldType::setup: setup(field); break;
        case FieldType::file: data_file(field); break;
        case FieldType::columns: break;
        }
        if (field.key == "routing")
            links();
    }

    /// A list of common expressions in words, and the expression itself only on request. A queue's `order` and
    /// `order_by` share one list.
    void named_choices(const Field& field) const {
        const Field* order = field.key == "order_by" ? describe(block().kind).field("order") : nullptr;
        Field list =
            order ? *order : Field{"choice", field.label, FieldType::choice, "", "", field.help, "", {{"", "Nothing"}}};
        const std::size_t plain_choices = list.choices.size();
        list.choices.insert(list.choices.end(), field.choices.begin(), field.choices.end());
        list.choices.push_back({by_expression, "An expression…"});

        const auto requested = std::make_shared<bool>(false);
        const auto get = [=, n = number](const Model& model) {
            const std::string& text = model.blocks[n].fields[field.key].text;
            if (*requested || (!text.empty() && std::ranges::count(field.choices, text, &Choice::value) == 0))
                return std::string(by_expression);
            return text.empty() ? model.blocks[n].fields["order"].text : text;
        };
        const auto set = [=, n = number](Model& model, const std::string& value) {
            *requested = value == by_expression;
            const auto place = std::ranges::find(list.choices, value, &Choice::value) - list.choices.begin();
            if (!*requested)
                set_field(model.blocks[n], order && std::cmp_less(place, plain_choices) ? order->key : field.key,
                          value);
        };
        auto* box = static_cast<QComboBox*>(add_choice(form, list, {get, set}).editor);
        Field written = field;
        written.label = order ? field.label : "Expression";
        QWidget* row = expression(written).editor->parentWidget();
        const auto show_if_wanted = [row, box] { row->setVisible(box->currentData() == qt(by_expression)); };
        form.follow(show_if_wanted);
        QObject::connect(box, &QComboBox::activated, row, show_if_wanted);
    }

    TableEditor* table(const Field& field, TableBinding binding) const {
        if (!binding.get) {
            binding.get = [n = number, key = field.key](const Model& model) {
                return rows_of(model.blocks[n].fields[key].table);
            };
            binding.set = [n = number, key = field.key](Model& model, const Rows& rows) {
                model.blocks[n].fields.set(key, table_of(rows));
            };
        }
        return add_table(form, std::string(field.key), qt(field.label), qt(field.help), std::move(binding));
    }

    void assignments(const Field& field) const {
        table(field,
              {.noun = "assignment",
               .columns = {{"Name"}, {"Value", Scope::model}},
               .fresh = [](Model& model, const Rows&) { return Cells{fresh_name(names_in(model), "attribute"), "0"}; },
               .ordered = true});
    }

    void units(const Field& field) const {
        const auto fresh = [](Model& model, const Rows& rows) {
            std::string name = first_unused(resource_choices(model), rows);
            if (name.empty())
                model.resources.set(name = fresh_name(names_in(model), "Staff"), 1);
            return Cells{name, "1"};
        };
        table(field, {.noun = "resource",
                      .columns = {{"Resource", {}, resource_choices, name_resource}, {"Units", Scope::model}},
                      .fresh = fresh})
            ->add_way_to(Place::Part::resource, "How many exist…");
    }

    void type_mix(const Field& field) const {
        const auto fresh = [](Model& model, const Rows& rows) {
            const std::string name = first_unused(type_choices(model), rows);
            return Cells{name.empty() ? add_type(model) : name, rows.empty() ? "1" : rows.back()[1]};
        };
        table(
            field,
            {.noun = "type",
             .columns = {{"Type", {}, type_choices, name_type}, {"Weight", Scope::model}},
             .get = [n = number](const Model& model) { return rows_of(type_weights(model.blocks[n].fields["type"])); },
             .set = [n = number](Model& model,
                                 const Rows& rows) { model.blocks[n].fields.set("type", type_value(table_of(rows))); },
             .fresh = fresh})
            ->add_way_to(Place::Part::type, "Routes, priorities…");
    }

    void setup(const Field& field) const {
        Field single = field;
        single.type = FieldType::duration;
        QWidget* row = expression(single).editor->parentWidget();
        form.follow([*this, row] { row->setVisible(block().fields["setup"].table.empty()); });
        const auto fresh = [n = number](Model& model, const Rows& rows) {
            const Value& now = model.blocks[n].fields["setup"];
            const Table pairs = setup_table(rows);
            for (const EntityType& from : model.types)
                for (const EntityType& to : model.types)
                    if (from.name != to.name && !pairs[from.name].table.contains(to.name))
                        return Cells{from.name, to.name,
                                     !rows.empty()      ? rows.back()[2]
                                     : now.text.empty() ? "0"
                                                        : now.text};
            throw InputError(model.types.size() < 2 ? "First add two or more entity types."
                                                    : "Every pair of types has its row.");
        };
        table({"setup table", "By the types before and after", FieldType::setup, "", "", field.help},
              {.noun = "changeover",
               .columns = {{"From", {}, type_choices}, {"To", {}, type_choices}, {"Time", Scope::model}},
               .get = [n = number](const Model& model) { return setup_rows(model.blocks[n].fields["setup"].table); },
               .set = [n = number](Model& model,
                                   const Rows& rows) { model.blocks[n].fields.set("setup", setup_table(rows)); },
               .fresh = fresh});
    }

    void data_file(const Field& field) const {
        if (!form.hooks().data_file_editor)
            return void(add_line(form, field, binding(field.key)));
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
            const Value& value = block().fields[field->key];
            if (value.empty() || (!value.text.empty() && value.text == field->fallback))
                continue;
            if (const auto choice = std::ranges::find(field->choices, value.text, &Choice::value);
                choice != field->choices.end())
                return qt(choice->label).toLower();
            return field->type == FieldType::units ? units_text(value.table)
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

Form* block_page(Document& document, const FieldHooks& hooks, int block) {
    const Kind& kind = describe(document.model().blocks[block].kind);
    auto* form = new Form(
        document, hooks, [&document, block] { return Place{Place::Part::block, document.model().blocks[block].name}; });
    const BlockFields fields{*form, block};

    LineField* name = bound_line(*form, "Rename",
                                 {[block](const Model& model) { return model.blocks[block].name; },
                                  [block](Model& model, const std::string& to) { rename_block(model, block, to); }});
    name->setObjectName("name");
    name->setAccessibleName("Name");
    name->setProperty("look", "title");
    form->add_heading(kind_icon(kind.id), name, qt(kind.label));
    name->setToolTip(plain_tooltip(qt(kind.help)));

    fields.link_counts();
    std::vector<std::string_view> sections;
    for (const Field& field : kind.fields) {
        if (field.section.empty())
            fields.add(field);
        else if (std::ranges::count(sections, field.section) == 0)
            sections.push_back(field.section);
    }
    if (!kind.fields.front().section.empty())
        form->add_hint(qt(kind.help));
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
        const QString usual = first.key == "routing" ? "first free" : first.key == "capacity" ? "unlimited" : "none";
        const auto fill = [fields, members] {
            for (const Field* field : members)
                fields.add(*field);
        };
        form->add_section(qt(section), keys, [fields, members] { return fields.summary(members); }, fill, usual);
    }
    return form;
}

} // namespace takt::ui
