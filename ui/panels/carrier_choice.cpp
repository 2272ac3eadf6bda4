#include "ui/panels/carrier_choice.hpp"

#include "engine/edit/names.hpp"
#include "engine/model/people.hpp"
#include "ui/panels/fields.hpp"
#include "ui/style/text.hpp"

#include <QComboBox>
#include <QLayout>
#include <QPushButton>

namespace takt::ui {
namespace {

/// No name has a bracket.
constexpr const char* new_vehicle = "[new]";

std::string add_vehicle(Model& model) {
    std::string name = fresh_name(names_in(model), "Vehicle");
    model.resources.set(name, 1);
    set_field_of_resource(model, name, "speed", "1 / 1 s");
    return name;
}

} // namespace

void add_carrier(Form& form, const Field& field, const EditedBlocks& blocks) {
    const auto set = [blocks](Model& model, const std::string& choice) {
        if (choice.empty() && blocks.value(model, "speed").empty())
            blocks.set(model, "speed", std::string(describe(BlockKind::transport).field("speed")->initial));
        blocks.set(model, "by", choice == new_vehicle ? add_vehicle(model) : choice);
    };
    const Form::Row row = add_choice(form, field, {[](const Model&) { return std::string(); }, set});
    QPushButton* edit =
        link_button("Number and speed…", form, [&form] { Q_EMIT form.part_requested(Place::Part::resource); });
    row.beside_label->addWidget(edit);
    form.follow([&form, blocks, edit, nothing = field.if_empty, box = static_cast<QComboBox*>(row.editor)] {
        const Model& model = form.model();
        const QString chosen = qt(blocks.first(model).fields["by"].text);
        box->clear();
        box->addItem(qt(nothing), "");
        for (const Entry& resource : model.resources)
            box->addItem(qt(resource.name), qt(resource.name));
        for (const Team& team : model.teams)
            box->addItem(qt(team.name), qt(team.name));
        if (box->findData(chosen) < 0)
            box->addItem(chosen, chosen);
        box->addItem("A new vehicle", new_vehicle);
        box->setCurrentIndex(blocks.differ(model, "by") ? -1 : box->findData(chosen));
        edit->setVisible(!chosen.isEmpty());
    });
}

} // namespace takt::ui
