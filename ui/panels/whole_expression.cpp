#include "ui/panels/whole_expression.hpp"

#include "ui/style/text.hpp"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QUuid>
#include <QVBoxLayout>

namespace takt::ui {
namespace {

/// In pixels: what a line of the narrowest inspector has room for beside its unit.
constexpr int longest_in_line = 200;

QPlainTextEdit* whole_editor(Form& form, const Binding& binding, const QString& undo_label) {
    auto* box = new QPlainTextEdit;
    box->setObjectName("whole expression");
    box->setAccessibleName("The whole expression");
    box->setTabChangesFocus(true);
    box->setFixedHeight(110);
    // An expression is one line, however it is typed here.
    const auto typed = [box] { return box->toPlainText().replace('\n', ' ').trimmed(); };
    form.follow([&form, box, binding, typed] {
        const QSignalBlocker quiet(box);
        if (const QString text = qt(binding.get(form.model())); text != typed())
            box->setPlainText(text);
    });
    QObject::connect(box, &QPlainTextEdit::textChanged, &form, [=, &form, key = QUuid::createUuid().toString()] {
        form.edit(undo_label, [&](Model& model) { binding.set(model, typed().toStdString()); }, key);
    });
    return box;
}

} // namespace

void offer_whole_expression(Form& form, const Form::Row& row, const Binding& binding, const QString& undo_label) {
    const auto box = std::make_shared<QPlainTextEdit*>();
    QPushButton* button = link_button("Show all", form, [=, &form] {
        const bool opens = !*box || (*box)->isHidden();
        if (!*box)
            row.below->insertWidget(2, *box = whole_editor(form, binding, undo_label));
        (*box)->setVisible(opens);
        (opens ? *box : row.editor)->setFocus();
        form.refresh();
    });
    button->setObjectName("whole:" + qt(row.key));
    row.beside_label->addWidget(button);
    form.follow([=, &form] {
        const bool is_open = *box && !(*box)->isHidden();
        const QString text = qt(binding.get(form.model())).left(200);
        button->setText(is_open ? "Show less" : "Show all");
        button->setVisible(is_open ||
                           (text.size() > 20 && row.editor->fontMetrics().horizontalAdvance(text) > longest_in_line));
    });
}

} // namespace takt::ui
