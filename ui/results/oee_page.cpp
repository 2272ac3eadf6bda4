#include "ui/results/oee_page.hpp"

#include "engine/study/oee.hpp"
#include "ui/answers/oee_chart.hpp"
#include "ui/charts/titled_plot.hpp"
#include "ui/studies/parts.hpp"
#include "ui/style/text.hpp"

namespace takt::ui {

OeePage::OeePage(MainWindow& window, LiveAnswers& live)
    : AnswersPage(window, live, "oee.csv"), chooser_(new FigureChooser), plot_(new TitledPlot) {
    chooser_->setAccessibleName("Station");
    chooser_->setMinimumContentsLength(24);
    plot_->plot().setObjectName("waterfall");
    lay_out_chart(chooser_, plot_);
}

Sheet OeePage::sheet() const {
    Sheet sheet{{"block", "step", "time", "lost"}};
    for (const std::string& station : stations_of(answers_->summary))
        for (const Waterfall::Step& step : waterfall_of(answers_->summary, station).steps)
            sheet.rows.push_back(
                {station, std::string(step.name), step.time, step.kind == Waterfall::Step::Kind::loss ? 1.0 : 0.0});
    return sheet;
}

QString OeePage::draw() {
    std::vector<Row> rows;
    if (answers_)
        for (const std::string& station : stations_of(answers_->summary))
            rows.push_back({station, "", "oee"});
    if (rows.empty()) {
        chooser_->forget();
        plot_->set({.content = {.placeholder = answers_ ? "No facility or machine group was on duty." : ""}});
        return {};
    }
    chooser_->offer(rows, [](const Row& row) { return qt(row.block); });
    plot_->set(oee_chart(answers_->summary, chooser_->chosen().value_or(rows.front()).block));
    return "The time of all its machines together, in a mean run. OEE is good work over the time on duty. To count "
           "scrap, select the link that it leaves by.";
}

} // namespace takt::ui
