#include "ui/publishing/report_export.hpp"

#include "ui/dialogs/dialogs.hpp"
#include "ui/publishing/report.hpp"
#include "ui/style/text.hpp"
#include "ui/window/model_files.hpp"

#include <QAction>
#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QToolButton>

namespace takt::ui {
namespace {

/// Nothing if the user cancels.
std::optional<std::vector<Study>> ask_for_studies(QWidget* parent, const std::vector<Study>& offered) {
    QDialog dialog(parent);
    dialog.setWindowTitle("Report");
    QLabel* text =
        plain_label("One PDF or HTML file with the question, the findings, the diagram, charts and every input. "
                    "The question is taken from the notes in the run settings.",
                    "muted");
    text->setWordWrap(true);
    auto* list = new QListWidget;
    list->setAccessibleName("Studies to include");
    for (const Study& study : offered)
        (new QListWidgetItem(qt(study.name), list))->setCheckState(Qt::Checked);
    list->setFixedHeight(std::min(list->count(), 8) * list->sizeHintForRow(0) + 8);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Save)->setText("Save…");
    set_look(*buttons->button(QDialogButtonBox::Save), "primary");
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->setContentsMargins(18, 16, 18, 16);
    layout->setSpacing(10);
    for (QWidget* part : QWidgetList{plain_label("Write a report", "title"), text,
                                     plain_label("Include these studies", "strong"), list, buttons})
        layout->addWidget(part);
    dialog.resize(420, dialog.heightForWidth(420));
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    std::vector<Study> chosen;
    for (int n = 0; n < list->count(); ++n)
        if (list->item(n)->checkState() == Qt::Checked)
            chosen.push_back(offered[n]);
    return chosen;
}

} // namespace

ReportExport::ReportExport(MainWindow& window, LiveAnswers& live) : Export(window), live_(live) {
    QAction* action = window.add_action(MainWindow::Menu::file, "report", "Re&port…", {"Ctrl+R"}, [this] { ask(); });
    action->setIconText("Report…");
    action->setToolTip("Write one PDF or HTML file to hand over (Ctrl+R)");
    QToolButton* button = window.add_button(MainWindow::Slot::toolbar_right, action);
    button->setFixedWidth(84);
    connect(&window, &MainWindow::view_changed, button,
            [&window, button] { set_look(*button, window.view() == MainWindow::View::results ? "primary" : ""); });
}

void ReportExport::ask() {
    const Model& model = window_.document().whole();
    if (model.blocks.empty())
        return window_.show_message("Build or open a model first.");
    if (!runnable_plan())
        return;
    const std::optional<std::vector<Study>> studies = ask_for_studies(&window_, reportable_studies(model));
    const QString path = studies ? ask_where_to_save(&window_, "Save the report", window_.files().suggested_path(),
                                                     {"PDF document (*.pdf)", "Web page (*.html)"})
                                 : QString();
    if (!path.isEmpty())
        export_to(path, *studies);
}

void ReportExport::export_to(const QString& path, const std::vector<Study>& studies) {
    const Document& document = window_.document();
    const QString source = document.is_modified() ? "" : QFileInfo(document.path()).fileName();
    const bool is_answered = live_.fresh() && !live_.job().is_running() && !live_.fresh()->summary.partial;
    start_and_finish("Report",
                     [=, model = document.whole(), answers = is_answered ? live_.answers() : nullptr](Crew& crew) {
                         check_report_path(path, model);
                         return [=, findings = work_out_findings(crew, model, studies, answers)]() -> QString {
                             if (!findings)
                                 return "The report was cancelled.";
                             write_report(*findings, source, path);
                             return "Wrote " + path;
                         };
                     });
}

} // namespace takt::ui
