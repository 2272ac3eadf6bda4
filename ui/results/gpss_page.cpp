#include "ui/results/gpss_page.hpp"

#include "engine/import/gpss/report.hpp"
#include "engine/study/wording.hpp"
#include "ui/studies/result_table.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>

namespace takt::ui {
namespace {

Estimate gpss_figure(const Summary& summary, const gpss::ReportColumn& column, const std::string& name) {
    const Estimate measured = summary[{.statistic = gpss::measure_name(column.attribute, name)}];
    return {measured.mean / column.scale, measured.half_width / column.scale, measured.replications};
}

} // namespace

GpssPage::GpssPage(MainWindow& window, LiveAnswers& live)
    : AnswersPage(window, live, "gpss-report.csv"), column_(new QVBoxLayout(this)) {
    column_->setContentsMargins({});
    column_->setSpacing(18);
    column_->addStretch();
    column_->addWidget(remark());
}

Sheet GpssPage::sheet() const {
    Sheet sheet{{"table", "name", "figure", "mean", "half_width"}};
    for (const auto& [subject, columns, names] : gpss::report_tables(answers_->summary.outline().model)) {
        for (const std::string& name : names) {
            for (const gpss::ReportColumn& column : columns) {
                const Estimate figure = gpss_figure(answers_->summary, column, name);
                sheet.rows.push_back(
                    {std::string(subject), name, std::string(column.header), figure.mean, figure.half_width});
            }
        }
    }
    return sheet;
}

ResultTable& GpssPage::table(std::size_t number) {
    if (number == tables_.size()) {
        tables_.push_back(new ResultTable({}));
        column_->insertWidget(static_cast<int>(number), tables_.back());
        fade_with_results(tables_.back());
    }
    return *tables_[number];
}

QString GpssPage::draw() {
    constexpr int column_width = 140, most_rows = 200;
    std::size_t shown = 0;
    for (const auto& [subject, columns, names] :
         gpss::report_tables(answers_ ? answers_->summary.outline().model : Model())) {
        QStringList header{qt(subject)};
        for (const gpss::ReportColumn& column : columns)
            header << QString("%1 (%2)").arg(qt(column.header), qt(column.attribute));
        std::vector<ResultTable::Line> lines;
        for (const std::string& name : names) {
            ResultTable::Line& line = lines.emplace_back(1, qt(name));
            for (const gpss::ReportColumn& column : columns) {
                const Estimate figure = gpss_figure(answers_->summary, column, name);
                line.emplace_back(qt(estimate_text({}, figure, TimeUnit::minute)), figure.mean);
            }
        }
        ResultTable& view = table(shown++);
        view.setAccessibleName(qt(subject));
        view.setObjectName(qt(subject));
        view.set(header, std::move(lines));
        // The columns of all tables stand in line, as far as their contents allow.
        for (int column = 0; column < header.size(); ++column)
            view.setColumnWidth(column, std::max(view.columnWidth(column), column_width));
        view.setFixedHeight(view.horizontalHeader()->sizeHint().height() + 2 * view.frameWidth() +
                            std::min(static_cast<int>(names.size()), most_rows) *
                                view.verticalHeader()->defaultSectionSize());
    }
    for (std::size_t n = 0; n < tables_.size(); ++n)
        tables_[n]->setVisible(n < shown);
    if (!answers_)
        return {};
    const std::int64_t count = answers_->summary.replications;
    return (count > 1
                ? "Means of " + qt(counted(count, "replication")) + ", with 95 % intervals; GPSS prints a single one. "
                : "") +
           "A mean time counts those who are still there. The measures FR and SR are the utilization in thousandths.";
}

} // namespace takt::ui
