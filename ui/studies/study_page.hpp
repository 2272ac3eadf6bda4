#pragma once

#include "engine/io/sheet.hpp"
#include "engine/study/replications.hpp"
#include "ui/document/job.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/window/main_window.hpp"

class QLabel;

class QPushButton;

namespace takt::ui {

/// One kind of study. It runs as a job, and its results fade when the model changes.
class StudyPage : public QWidget {
    Q_OBJECT

public:
    /// `file_name` is offered for its export.
    StudyPage(MainWindow& window, QString file_name);

    Job& job() { return job_; }
    const QString& file_name() const { return file_name_; }
    /// Whether there are results of the present model.
    virtual bool can_export() const { return state_ == State::fresh; }
    virtual Sheet sheet() const = 0;
    /// Those that the sheet's column `scenario` names.
    virtual std::vector<Design> designs() const { return {}; }
    /// The user has turned to the page.
    virtual void opened() {}

Q_SIGNALS:
    void results_changed();

protected:
    MainWindow& main_window() const { return window_; }
    Document& document() const { return window_.document(); }
    const Model& model() const { return document().whole(); }

    /// Runs the work, unless the model has errors. An InputError from `prepare` is shown instead.
    void start(const std::function<Job::Work(const SharedPlan&)>& prepare);
    /// The results are now those of the present model.
    void show_results(const QString& remark);
    bool is_fresh() const { return state_ == State::fresh; }
    /// The line that says how things stand. It is for the page to place.
    QLabel* remark() const { return remark_; }
    void say(const QString& text, const char* look = nullptr);
    /// This fades while the results are stale.
    void fade_with_results(QWidget* widget);
    QPushButton* button(const QString& name, const QString& text, const std::function<void()>& act,
                        const char* look = "");
    /// A field that shows and edits a time among the model's run settings.
    LineField* run_field(const QString& name, const QString& label, std::string RunSettings::* setting);

    /// Called after each change of logic, and once the page has first been shown; while it is hidden, only later.
    virtual void follow_model() = 0;
    /// Another model was opened.
    virtual void forget() = 0;

    void showEvent(QShowEvent* event) override;

    /// Of a remark that is given no other.
    const char* remark_look_ = "muted";

private:
    enum class State { empty, fresh, stale };

    void set_state(State state);
    void catch_up();

    MainWindow& window_;
    QString file_name_;
    State state_ = State::empty;
    bool is_behind_ = true;
    QLabel* remark_;
    QList<QGraphicsEffect*> fades_;
    Job job_;
};

} // namespace takt::ui
