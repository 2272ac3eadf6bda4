#include "ui/panels/place_choice.hpp"

#include "engine/edit/places.hpp"
#include "ui/style/text.hpp"

#include <QComboBox>

namespace takt::ui {

Form::Row add_place(Form& form, const Field& field, const Binding& binding) {
    const Form::Row row = add_choice(form, field, binding);
    form.follow([&form, binding, nothing = field.if_empty, box = static_cast<QComboBox*>(row.editor)] {
        const std::string chosen = binding.get(form.model());
        Names names = place_names_in(form.model());
        names.insert({"", chosen});
        box->clear();
        for (const std::string& name : names)
            box->addItem(!name.empty() ? qt(name) : nothing.empty() ? "None" : qt(nothing), qt(name));
        box->setCurrentIndex(box->findData(qt(chosen)));
    });
    return row;
}

} // namespace takt::ui
