#pragma once

#include "ui/panels/completion.hpp"

#include <QLineEdit>

class QCompleter;

namespace takt::ui {

/// The one field for names, numbers and expressions. What is typed never depends on the locale.
class LineField : public QLineEdit {
public:
    explicit LineField(QWidget* parent = nullptr);

    /// Offers names as the user types. Tab takes the first.
    void complete_from(const Model& model, Scope scope = Scope::model);
    /// Faint text at the right, such as the unit.
    void set_suffix(const QString& suffix);
    /// Shows the model's text, unless the user is typing.
    void show_value(const QString& text);

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void offer();
    void accept(int row);

    const Model* model_ = nullptr;
    Scope scope_ = Scope::model;
    QCompleter* completer_ = nullptr;
    std::vector<Completion> offered_;
    QString suffix_;
};

} // namespace takt::ui
