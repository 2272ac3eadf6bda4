#pragma once

#include "engine/model/kinds.hpp"
#include "ui/panels/form.hpp"

class QPushButton;

// The editors of single values, as rows of a form.
namespace takt::ui {

class LineField;

/// A text somewhere in the model. `set` may throw InputError.
struct Binding {
    std::function<std::string(const Model&)> get;
    std::function<void(Model&, const std::string&)> set;
};

/// `text` returns a reference to a string in a model, be that const or not.
template <typename Text>
Binding bind_text(Text text) {
    return {[text](const Model& model) { return text(model); },
            [text](Model& model, const std::string& value) { text(model) = value; }};
}

/// Puts what is being typed in a field into the model.
void finish_typing();

/// A field whose text goes into the model when the user has finished typing.
LineField* bound_line(Form& form, const QString& undo_label, const Binding& binding);

Form::Row add_line(Form& form, const Field& field, const Binding& binding);
/// With completion, a preview and the button that makes a parameter, whose name then starts with `owner()`.
/// A valid text goes into the model at every pause in the typing.
Form::Row add_expression(Form& form, const Field& field, const Binding& binding, std::function<std::string()> owner);
Form::Row add_choice(Form& form, const Field& field, const Binding& binding);
Form::Row add_paragraph(Form& form, const Field& field, const Binding& binding);

/// A button that looks like a link.
QPushButton* link_button(const QString& text, Form& form, std::function<void()> act);

} // namespace takt::ui
