#pragma once

#include "engine/model/value.hpp"
#include "ui/document/background.hpp"

#include <QFrame>

#include <functional>

class QHBoxLayout;
class QLabel;

namespace takt::ui {

/// Reads data on another thread and tells how that went: a summary, an error, or a question with its answers.
class ReadingStatus : public QFrame {
    Q_OBJECT

public:
    explicit ReadingStatus(QWidget* parent = nullptr);
    ~ReadingStatus() override;

    /// `done` gets the result of `work` on this thread, unless `work` throws or another attempt has begun since.
    template <class Work, class Done>
    void attempt(const Work& work, const Done& done) {
        start([work, done] { return [done, result = work()] { done(result); }; });
    }
    void report(const std::string& summary, const std::vector<std::string>& notes = {});
    bool is_reading() const { return reading_; }
    QString text() const;

    /// The options `dates` and `decimal`, as far as the user has answered.
    Table answers;

Q_SIGNALS:
    void answers_changed();

private:
    using Delivery = std::function<void()>;

    void start(const std::function<Delivery()>& work);
    void show_text(const QString& text, const char* look);
    void show_failure(const std::exception_ptr& failure);
    void offer(const QString& text, const char* look, const Table& new_answers);

    QLabel* label_;
    QHBoxLayout* buttons_;
    int attempts_ = 0;
    bool reading_ = false;
    Background reader_;
};

} // namespace takt::ui
