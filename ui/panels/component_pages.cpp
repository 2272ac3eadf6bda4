// The pages of an instance, of a port, and of the component that is open.

#include "ui/panels/pages.hpp"

#include "engine/components/packing.hpp"
#include "engine/edit/definitions.hpp"
#include "engine/edit/names.hpp"
#include "ui/canvas/commands.hpp"
#include "ui/panels/fields.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace takt::ui {
namespace {

void add_name_heading(Form& form, BlockKind kind, const Binding& binding, const QString& subtitle) {
    LineField* name = bound_line(form, "Rename", binding);
    name->setObjectName("name");
    name->setAccessibleName("Name");
    name->setProperty("look", "title");
    form.add_heading(kind_icon(kind), name, subtitle);
}

Binding field_binding(int block, std::string_view key) {
    return {[=](const Model& model) { return model.blocks[block].fields[key].text; },
            [=](Model& model, const std::string& text) { model.blocks[block].fields.set(key, text); }};
}

/// A component that is still called as its one instance takes the new name too.
void rename_instance(Model& model, int block, const std::string& to) {
    const Block before = model.blocks[block];
    rename_block(model, block, to);
    const auto is_of_it = [&](const Block& other) { return other.fields["of"] == before.fields["of"]; };
    if (!model.outside && before.fields["of"].text == before.name && !find_component(model, to) &&
        std::ranges::count_if(model.blocks, is_of_it) == 1)
        rename_component(model, before.name, to);
}

/// The blocks that link to it, and choose among its copies.
std::vector<std::size_t> choosers_of(const Model& model, int instance) {
    std::vector<std::size_t> choosers;
    for (const Link& link : model.links)
        if (const Block* from = link.to == model.blocks[instance].name ? model.block(link.from) : nullptr;
            from && describe(from->kind).field("routing"))
            choosers.push_back(from - model.blocks.data());
    return choosers;
}

/// The routing of those blocks, where the user who has just asked for copies will look for it.
void add_sharing(Form& form, int instance) {
    const Field sharing{"sharing",
                        "Work goes",
                        FieldType::choice,
                        "",
                        "",
                        "This is the routing of the blocks that link here.",
                        "",
                        {{"first", "To the first copy that is free"},
                         {"shortest", "To the shortest queue"},
                         {"cycle", "To each in turn"},
                         {"random", "At random"}}};
    const auto get = [instance](const Model& model) {
        const std::vector<std::size_t> choosers = choosers_of(model, instance);
        return std::string(choosers.empty() ? "" : field_text(model.blocks[choosers[0]], "routing"));
    };
    const auto set = [instance](Model& model, const std::string& routing) {
        for (const std::size_t chooser : choosers_of(model, instance))
            model.blocks[chooser].fields.set("routing", routing);
    };
    QWidget* row = add_choice(form, sharing, {get, set}).editor->parentWidget();
    form.follow([&form, row, instance] {
        const Table& fields = form.model().blocks[instance].fields;
        row->setVisible(fields.contains("copies") && !fields.contains("series") &&
                        !choosers_of(form.model(), instance).empty());
    });
}

/// The first copy would take all the work, so a block that has no other link now sends to each in turn.
void set_copies(Model& model, int instance, const std::string& copies) {
    const bool had_copies = model.blocks[instance].fields.contains("copies");
    model.blocks[instance].fields.set("copies", copies);
    for (const std::size_t number : had_copies ? std::vector<std::size_t>() : choosers_of(model, instance))
        if (Block& chooser = model.blocks[number]; field_text(chooser, "routing") == "first" &&
                                                   chooser.fields["capacity"].text != "0" &&
                                                   std::ranges::count(model.links, chooser.name, &Link::from) == 1)
            chooser.fields.set("routing", "cycle");
}

void add_argument(Form& form, int instance, const Entry& parameter) {
    const auto get = [instance, name = parameter.name](const Model& model) {
        return model.blocks[instance].fields["with"].table[name].text;
    };
    const auto set = [instance, name = parameter.name](Model& model, const std::string& text) {
        Table given = model.blocks[instance].fields["with"].table;
        given.set(name, text);
        model.blocks[instance].fields.set("with", given);
    };
    const Field described{
        "with", "Parameter", FieldType::number,
        "",     "",          "In place of the component's own value. In it, copy counts from 1, as in 4 + copy."};
    // A field's texts outlive its editor, so these are set apart.
    const Form::Row row = add_expression(form, described, {get, set}, [name = parameter.name] { return name; });
    static_cast<QLabel*>(row.beside_label->itemAt(0)->widget())->setText(qt(parameter.name));
    row.editor->setAccessibleName(qt(parameter.name));
    static_cast<QLineEdit*>(row.editor)->setPlaceholderText(qt(parameter.value.text));
}

/// Settings that a search or a file has left inside its copies. Unseen, they would seem to undo an edit there.
void add_overrides(Form& form, int instance) {
    const auto is_its_own = [instance](const Model& model, const Entry& setting) {
        return step_into(std::span(&model.blocks[instance], 1), setting.name).has_value();
    };
    QLabel* list = form.add_hint({});
    QPushButton* clear = link_button("Use the component's own again", form, [&form, is_its_own] {
        form.edit("Remove settings", [&](Model& model) {
            std::erase_if(model.overrides.entries, [&](const Entry& setting) { return is_its_own(model, setting); });
        });
    });
    clear->setObjectName("clear overrides");
    form.add_widget(clear);
    form.follow([&form, is_its_own, list, clear] {
        constexpr int most_listed = 8;
        QStringList lines;
        for (const Entry& setting : form.model().overrides)
            if (lines.size() < most_listed && is_its_own(form.model(), setting))
                lines << qt(setting.name + " = " + setting.value.text).left(80);
        list->setText("Set in place of the component's own:\n" + lines.join('\n'));
        list->setVisible(!lines.isEmpty());
        clear->setVisible(!lines.isEmpty());
    });
}

Form* form_of_block(Document& document, const FieldHooks& hooks, int block) {
    return new Form(document, hooks,
                    [&document, block] { return Place{Place::Part::block, document.model().blocks[block].name}; });
}

} // namespace

Form* instance_page(Document& document, const FieldHooks& hooks, int block) {
    const Kind& kind = describe(BlockKind::component);
    Form* form = form_of_block(document, hooks, block);
    const auto name = [block](const Model& model) { return model.blocks[block].name; };
    add_name_heading(*form, kind.id,
                     {name, [block](Model& model, const std::string& to) { rename_instance(model, block, to); }},
                     "Component");

    auto* ways = new QWidget;
    auto* row = new QHBoxLayout(ways);
    row->setContentsMargins({});
    row->setSpacing(14);
    row->addWidget(
        link_button("Go in and edit", *form, [&document, name] { document.go_into(name(document.model())); }));
    row->addWidget(link_button("Unpack", *form, [&document, form] {
        try {
            unpack_selection(document);
        } catch (const InputError& refusal) {
            Q_EMIT form->refused(refusal.what());
        }
    }));
    row->addStretch();
    form->add_widget(ways);

    const Binding copies{field_binding(block, "copies").get,
                         [block](Model& model, const std::string& text) { set_copies(model, block, text); }};
    static_cast<QLineEdit*>(
        add_expression(*form, *kind.field("copies"), copies, [&document, name] { return name(document.model()); })
            .editor)
        ->setPlaceholderText(qt(kind.field("copies")->if_empty));
    QWidget* series = add_choice(*form, *kind.field("series"), field_binding(block, "series")).editor->parentWidget();
    form->follow(
        [&document, series, block] { series->setVisible(document.model().blocks[block].fields.contains("copies")); });
    add_sharing(*form, block);
    if (const Model* component = component_of(document.model(), document.model().blocks[block]))
        for (const Entry& parameter : component->parameters)
            add_argument(*form, block, parameter);
    add_overrides(*form, block);
    form->add_section(
        "Notes and icon", {"notes", "icon"},
        [&document, block] { return qt(document.model().blocks[block].fields["notes"].text); },
        [form, &kind, block] {
            add_paragraph(*form, *kind.field("notes"), field_binding(block, "notes"));
            add_choice(*form, *kind.field("icon"), field_binding(block, "icon"));
        });
    return form;
}

Form* port_page(Document& document, const FieldHooks& hooks, int block) {
    const Kind& kind = describe(document.model().blocks[block].kind);
    Form* form = form_of_block(document, hooks, block);
    add_name_heading(*form, kind.id,
                     {[block](const Model& model) { return model.blocks[block].name; },
                      [block](Model& model, const std::string& to) { rename_block(model, block, to); }},
                     qt(kind.label));
    form->add_hint(qt(kind.help));
    return form;
}

Form* component_page(Document& document, const FieldHooks& hooks) {
    auto* form = new Form(document, hooks, [] { return Place{Place::Part::link}; });
    add_name_heading(*form, BlockKind::component, bind_text([](auto& m) -> auto& { return m.name; }), "Component");
    form->add_hint("Select a block or a link to edit it here. Each copy has its own:");
    const auto add_way = [&](const char* title, Place::Part part, Table Model::* list) {
        QPushButton* button = link_button({}, *form, [form, part] { Q_EMIT form->part_requested(part); });
        form->add_widget(button);
        form->follow([=] {
            QStringList names;
            for (const Entry& entry : form->model().*list)
                names << qt(entry.name).replace('&', "&&");
            button->setText(button->fontMetrics().elidedText(
                QString("%1: %2").arg(title, names.isEmpty() ? "none" : names.join(", ")), Qt::ElideRight, 240));
        });
    };
    add_way("Parameters", Place::Part::parameter, &Model::parameters);
    add_way("Resources", Place::Part::resource, &Model::resources);
    add_way("Variables", Place::Part::variable, &Model::variables);
    form->add_hint("Any other name is looked up outside, and shared by all copies.");
    add_paragraph(*form, {"notes", "Notes", FieldType::text}, bind_text([](auto& m) -> auto& { return m.notes; }));
    return form;
}

void add_port_choices(Form& form, int link) {
    const auto add = [&](const char* key, const char* label, const std::string& end, std::string Link::* port,
                         BlockKind side) {
        const Block* block = form.model().block(end);
        const Model* component = block ? component_of(form.model(), *block) : nullptr;
        const std::vector<std::string> ports = component ? ports_of(*component, side) : std::vector<std::string>();
        if (ports.size() < 2 && (form.model().links[link].*port).empty())
            return;
        Field field{key, label, FieldType::choice};
        for (const std::string& name : ports)
            field.choices.push_back({name == ports[0] ? std::string_view() : name, name});
        add_choice(form, field,
                   {[=](const Model& model) {
                        const std::string& name = model.links[link].*port;
                        return !ports.empty() && name == ports[0] ? "" : name;
                    },
                    [=](Model& model, const std::string& name) { model.links[link].*port = name; }});
    };
    add("from_port", "From the output", form.model().links[link].from, &Link::from_port, BlockKind::output);
    add("to_port", "To the input", form.model().links[link].to, &Link::to_port, BlockKind::input);
}

} // namespace takt::ui
