#pragma once

#include "ui/panels/fields.hpp"

#include <QToolButton>

namespace takt::ui {

/// Makes a parameter of a number in an expression. If there are several, it asks which.
class ParameterButton : public QToolButton {
public:
    /// `words` gives what the parameter's name is made of. Ctrl+P in `field` presses the button.
    ParameterButton(Form& form, QWidget& field, Binding expression, std::function<std::string()> words);

private:
    void offer();

    Form& form_;
    Binding expression_;
    std::function<std::string()> words_;
};

} // namespace takt::ui
