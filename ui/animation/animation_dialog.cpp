#include "ui/animation/animation_dialog.hpp"

#include "engine/data/cells.hpp"
#include "engine/io/files.hpp"
#include "ui/animation/animation.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/floor/floor_view.hpp"
#include "ui/panels/line_field.hpp"
#include "ui/style/text.hpp"
#include "ui/window/main_window.hpp"
#include "ui/window/model_files.hpp"

#include <QComboBox>
#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QProgressDialog>
#include <QPushButton>

namespace takt::ui {
namespace {

/// It offers ten seconds of what Play would show next.
class AnimationDialog : public QDialog {
public:
    AnimationDialog(MainWindow& window, const WatchedRun& run, SharedPlan plan)
        : QDialog(&window), window_(window), plan_(std::move(plan)) {
        setObjectName("animation");
        setWindowTitle("Export an animation");
        setAttribute(Qt::WA_DeleteOnClose);
        const Model& model = window.document().model();
        view_->addItem("The diagram");
        if (is_drawn(model.floor))
            view_->addItem("The floor");
        view_->setCurrentIndex(window.view() == MainWindow::View::floor ? view_->count() - 1 : 0);
        const Outline& shape = outline(*plan_);
        const Tick from = run.is_live() && !run.frame().over ? run.frame().snapshot.now : shape.warmup;
        const double span =
            run.speed() < static_cast<double>(never) ? Animation().seconds * run.speed() : 60.0 * ticks_per_unit;
        from_->setText(QString::number(to_units(from), 'g', 7));
        to_->setText(QString::number(std::min(to_units(from) + span / ticks_per_unit, to_units(shape.end)), 'g', 7));
        seconds_->setText(QString::number(Animation().seconds));
        for (LineField* time : {from_, to_})
            time->set_suffix(qt(symbol(model.unit)));
        seconds_->set_suffix("s");
        problem_->setWordWrap(true);
        problem_->hide();

        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        set_look(*buttons->addButton("Export…", QDialogButtonBox::AcceptRole), "primary");
        auto* form = new QFormLayout(this);
        form->setContentsMargins(20, 16, 20, 16);
        form->setSpacing(10);
        form->addRow(plain_label("A stretch of the run, as a GIF that loops", "title"));
        form->addRow("&View", view_);
        form->addRow("&From", from_);
        form->addRow("&To", to_);
        form->addRow("&Plays for", seconds_);
        form->addRow(plain_label("A time may also be written as 2 h, 09:30 or Tue 08:00.", "small"));
        form->addRow(problem_);
        form->addRow(buttons);
        connect(buttons, &QDialogButtonBox::accepted, this, &AnimationDialog::write);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    }

private:
    Animation chosen(const Model& model) const {
        Animation animation{
            view_->currentIndex() == 1, time_written(from_->text(), model), time_written(to_->text(), model),
            parse_number(seconds_->text().toStdString(), '.').value_or(0), window_.findChild<FloorView*>()->marks()};
        const Marks& figures = window_.canvas().marks();
        if (!animation.is_of_the_floor || window_.findChild<FloorView*>()->shows(FloorView::Layer::figures))
            animation.marks.annotations = figures.stale ? Annotations() : figures.annotations;
        animation.marks.selection = {};
        animation.marks.stale = animation.marks.shows_points = false;
        return animation;
    }

    void write() {
        try {
            const std::shared_ptr<const Model> model = window_.document().snapshot();
            const Animation animation = chosen(*model);
            check_stretch(animation);
            const QString path =
                ask_where_to_save(this, windowTitle(), window_.files().suggested_path(), {"Animated GIF (*.gif)"});
            if (path.isEmpty())
                return;
            QProgressDialog progress("Drawing the frames…", "Cancel", 0, 100, this);
            progress.setWindowModality(Qt::WindowModal);
            progress.setMinimumDuration(300);
            const auto goes_on = [&](double done) {
                progress.setValue(std::min(99, static_cast<int>(100 * done)));
                QCoreApplication::processEvents(progress.isVisible() ? QEventLoop::AllEvents
                                                                     : QEventLoop::ExcludeUserInputEvents);
                return !progress.wasCanceled();
            };
            if (export_animation(*model, plan_, animation, path, goes_on)) {
                window_.show_message("Exported " + path);
                accept();
            }
        } catch (const std::runtime_error& error) {
            problem_->setText(sentence(error.what()));
            problem_->show();
        }
    }

    MainWindow& window_;
    SharedPlan plan_;
    QComboBox* view_ = new QComboBox;
    LineField* from_ = new LineField;
    LineField* to_ = new LineField;
    LineField* seconds_ = new LineField;
    QLabel* problem_ = plain_label({}, "error");
};

} // namespace

void install_animation(MainWindow& window) {
    window.add_action(MainWindow::Menu::file, "export animation", "Export an ani&mation…", {}, [&window] {
        WatchedRun& run = *window.findChild<WatchedRun*>();
        const SharedPlan plan = window.document().check_now().plan;
        if (!plan || window.document().model().blocks.empty())
            return Q_EMIT run.refused();
        run.pause();
        window.document().go_to({});
        (new AnimationDialog(window, run, plan))->open();
    });
}

} // namespace takt::ui
