#pragma once

#include <QFrame>

#include <functional>

namespace takt::ui {

/// A strip above the canvas with a question that can wait. Its texts are plain.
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

} // namespace takt::ui
