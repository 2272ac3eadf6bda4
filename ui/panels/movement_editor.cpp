#include "engine/model/people.hpp"
#include "ui/panels/people_editors.hpp"
#include "ui/panels/place_choice.hpp"
#include "ui/style/text.hpp"

#include <QLineEdit>

namespace takt::ui {

void add_movement_section(Form& form, const CurrentResource& current) {
    const auto binding = [current](std::string_view key) {
        return Binding{[=](const Model& model) { return model.resource_fields[current(model)].table[key].text; },
                       [=](Model& model, const std::string& text) {
                           if (current(model).empty())
                               throw InputError("First add a resource.");
                           set_field_of_resource(model, current(model), key, text);
                       }};
    };
    const auto summary = [=, &model = form.model()] {
        return binding("speed").get(model).empty() ? QString() : qt(current(model)) + " moves";
    };
    form.add_section("Moving", {"speed", "home"}, summary, [=, &form] {
        const auto described = [](std::string_view key) {
            return *std::ranges::find(fields_of_resources(), key, &Field::key);
        };
        const Field speed = described("speed");
        const Form::Row row =
            add_expression(form, speed, binding("speed"), [=, &form] { return current(form.model()); });
        static_cast<QLineEdit*>(row.editor)->setPlaceholderText(qt(speed.if_empty));
        add_place(form, described("home"), binding("home"));
    });
}

} // namespace takt::ui
