#include "ui/panels/parameter_button.hpp"

#include "engine/edit/literals.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"

#include <QMenu>

namespace takt::ui {

ParameterButton::ParameterButton(Form& form, QWidget& field, Binding expression, std::function<std::string()> words)
    : form_(form), expression_(std::move(expression)), words_(std::move(words)) {
    setIcon(ui::icon("parameter", Role::muted));
    setIconSize({14, 14});
    setFixedSize(20, 18);
    // Tab goes from value to value.
    setFocusPolicy(Qt::NoFocus);
    setAccessibleName("Make a parameter");
    setToolTip("Make this number a parameter, to compare or search over it (Ctrl+P)");
    set_look(*this, "flat");
    connect(this, &QToolButton::clicked, this, &ParameterButton::offer);
    field.addAction({}, Qt::CTRL | Qt::Key_P, this, &QToolButton::click)
        ->setShortcutContext(Qt::WidgetWithChildrenShortcut);
}

void ParameterButton::offer() {
    constexpr std::size_t most_offered = 30;
    finish_typing();
    if (form_.is_retired())
        return;
    const std::string text = expression_.get(form_.model());
    const auto extract = [this, text](std::size_t literal) {
        form_.edit("Make a parameter",
                   [&](Model& model) { expression_.set(model, extract_parameter(model, text, literal, words_())); });
    };
    const std::vector<Literal> literals = literals_in(text, form_.model().unit);
    if (literals.empty())
        return Q_EMIT form_.refused("First select a row that has a number.");
    if (literals.size() == 1)
        return extract(0);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("Make a parameter of")->setEnabled(false);
    for (std::size_t n = 0; n < std::min(literals.size(), most_offered); ++n) {
        const std::string written = text.substr(literals[n].begin, literals[n].end - literals[n].begin);
        menu->addAction(qt(literals[n].role + ' ' + written).trimmed(), this, [=] { extract(n); });
    }
    menu->popup(mapToGlobal(rect().bottomLeft()));
}

} // namespace takt::ui
