#include "ui/results/workbook_export.hpp"

#include "engine/io/overwriting.hpp"
#include "engine/io/study_sheets.hpp"
#include "engine/io/study_workbook.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/results/answers_page.hpp"
#include "ui/style/text.hpp"
#include "ui/window/model_files.hpp"

#include <QAction>

namespace takt::ui {

WorkbookExport::WorkbookExport(MainWindow& window, LiveAnswers& live) : Export(window), live_(live) {
    QAction* action =
        window.add_action(MainWindow::Menu::file, "export_workbook", "Export a work&book…", {}, [this] { ask(); });
    action->setToolTip("Write the figures, and every study that has results, for Excel or LibreOffice");
    action->setIconText("Workbook…");
    window.add_button(MainWindow::Slot::exports, action);
}

void WorkbookExport::ask() {
    if (!runnable_plan())
        return;
    // Not the model's bare name, which the workbook with its data is likely to have.
    const QString suggestion = window_.files().suggested_path() + "-results";
    if (const QString path = ask_where_to_save(&window_, "Export a workbook", suggestion, {"Workbooks (*.xlsx)"});
        !path.isEmpty())
        export_to(path);
}

void WorkbookExport::export_to(const QString& path) {
    const SharedPlan plan = runnable_plan();
    if (!plan)
        return;
    const auto book = std::make_shared<StudyWorkbook>(plan);
    for (StudyPage* page : window_.findChildren<StudyPage*>())
        if (page->can_export() && !page->job().is_running() && !qobject_cast<AnswersPage*>(page))
            book->add(page->file_name().toStdString(), page->sheet(), page->designs());
    // Answers that are switched off or still on their way are worked out here, and come to the same.
    const auto shown = live_.fresh() && !live_.job().is_running() ? live_.answers() : nullptr;

    start("Export a workbook", [=, file = path.toStdString()](Crew& crew) {
        const Model& model = outline(*plan).model;
        protect_data_files(file, model);
        const std::vector<Design> alone{{"", plan}};
        const Summary summary =
            shown ? shown->summary : replicate(crew, alone, {.replications = model.run.replications}).front();
        if (summary.replications == 0)
            return outcome(summary, path);
        book->set_replications(summary.replications);
        book->add("summary", summary_sheet(summary));
        book->add("theory", theory_sheet(shown ? shown->theory : apply_theory(*plan), summary));
        write_file(file, workbook_bytes(book->take_sheets(), file));
        return outcome(summary, path) + (book->remarks().empty() ? "" : ". " + qt(*book->remarks().begin()));
    });
}

} // namespace takt::ui
