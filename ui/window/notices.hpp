#pragma once

#include <QFrame>
#include <QMessageBox>

#include <functional>

// The ways in which the window speaks to the user. All texts are plain.
namespace takt::ui {

/// A strip above the canvas with a question that can wait.
class NoticeBar : public QFrame {
public:
    struct Answer {
        QString text;
        std::function<void()> act;
    };

    NoticeBar();

    /// Any answer hides the strip.
    void ask(const QString& question, const std::vector<Answer>& answers);
    void dismiss();
};

void show_error(QWidget* parent, const QString& heading, const QString& text);

/// Waits for the answer. The first of `buttons` is the default.
QMessageBox::StandardButton ask(QWidget* parent, const QString& heading, const QString& text,
                                std::initializer_list<QMessageBox::StandardButton> buttons);

/// Empty if the user cancels. A name without an ending gets that of the chosen filter.
QString ask_where_to_save(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters);

} // namespace takt::ui
