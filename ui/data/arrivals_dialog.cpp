#include "ui/data/arrivals_dialog.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/guess.hpp"
#include "engine/data/series.hpp"
#include "ui/charts/plot.hpp"
#include "ui/data/columns_form.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/data/reading_status.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <fmt/format.h>

namespace takt::ui {
namespace {

constexpr std::array<std::string_view, 2> answered_options{"dates", "decimal"};

std::string summary_of(const Arrivals& arrivals, TimeUnit unit) {
    std::string text = fmt::format("{} {} from {:.6g} to {:.6g} {}", arrivals.times.size(),
                                   arrivals.steps.empty() ? "arrivals" : "orders", to_units(arrivals.times.front()),
                                   to_units(arrivals.times.back()), symbol(unit));
    if (!arrivals.steps.empty())
        text += fmt::format(", with {} steps at {} machine groups", arrivals.steps.size(), arrivals.places.size());
    if (arrivals.type_names.size() > 1)
        text += fmt::format(", of {} types", arrivals.type_names.size());
    return text + '.';
}

} // namespace

ArrivalsDialog::ArrivalsDialog(std::filesystem::path file, std::optional<Table> columns, TimeUnit unit,
                               const QString& accept_text, QWidget* parent)
    : QDialog(parent), file_(std::move(file)), unit_(unit), use_(new QComboBox), form_(new ColumnsForm(unit)),
      plot_(new Plot), status_(new ReadingStatus) {
    setWindowTitle("Arrivals from a file");
    resize(920, 620);
    use_->setObjectName("use");
    use_->setAccessibleName("How the file is used");
    use_->addItem("Replay its rows", 0);
    use_->addItem("Random arrivals at its hourly rates", 60);
    use_->addItem("Random arrivals at its half-hourly rates", 30);
    auto* heading = new QHBoxLayout;
    heading->addWidget(plain_label(qt(file_.filename().string()), "title"), 1);
    heading->addWidget(use_);
    auto* column = new QVBoxLayout(this);
    column->addLayout(heading);
    column->addWidget(form_, 1);
    column->addWidget(plot_);
    column->addWidget(status_);
    accept_ = add_dialog_buttons(*this, *column, accept_text);
    plot_->setFixedHeight(150);
    plot_->hide();
    use_->setEnabled(false);
    form_->setEnabled(false);

    connect(use_, &QComboBox::currentIndexChanged, this, &ArrivalsDialog::read);
    connect(form_, &ColumnsForm::edited, this, &ArrivalsDialog::read);
    connect(status_, &ReadingStatus::answers_changed, this, &ArrivalsDialog::read);
    status_->attempt(
        [file = file_, columns = std::move(columns)] {
            DataSheet sheet = columns ? read_arrival_sheet(file, *columns) : read_sheet(file, "time");
            std::vector<bool> first(100, true);
            first.resize(sheet.rows());
            sheet.keep_rows(first);
            return std::pair(sheet, columns ? *columns : guess_columns(sheet));
        },
        [this](const std::pair<DataSheet, Table>& found) {
            for (const std::string_view key : answered_options)
                status_->answers.set(key, found.second[key]);
            form_->set(found.first, found.second);
            form_->setEnabled(true);
            use_->setEnabled(true);
            use_->setFocus();
            read();
        });
}

void ArrivalsDialog::count_rates() {
    // The file is still being opened, and is read as soon as that is done.
    const QSignalBlocker quiet(use_);
    use_->setCurrentIndex(1);
}

Table ArrivalsDialog::columns() const {
    Table columns = form_->columns();
    for (const std::string_view key : answered_options)
        columns.set(key, status_->answers[key]);
    return columns;
}

void ArrivalsDialog::read() {
    const int period = use_->currentData().toInt();
    rates_.reset();
    accept_->setEnabled(false);
    form_->show_only_stamps(period > 0);
    plot_->setVisible(period > 0);
    if (period > 0) {
        plot_->set({});
        status_->attempt(
            [file = file_, columns = columns(), period] { return takt::count_rates(file, columns, period); },
            [this](const DailyRates& rates) { show_rates(rates); });
        return;
    }
    status_->attempt([file = file_, columns = columns(), unit = unit_] { return load_arrivals(file, columns, unit); },
                     [this](const std::shared_ptr<const Arrivals>& arrivals) {
                         status_->report(summary_of(*arrivals, unit_), arrivals->warnings);
                         accept_->setEnabled(true);
                     });
}

void ArrivalsDialog::show_rates(const DailyRates& rates) {
    PlotSeries bars{.style = PlotSeries::Style::histogram};
    for (std::size_t period = 0; period < rates.per_hour.size(); ++period)
        bars.points.append({static_cast<double>(period) * rates.period_minutes / 60, rates.per_hour[period]});
    bars.points.append({24, 0});
    plot_->set({.x = {.min = 0,
                      .max = 24,
                      .format = [](double hour) { return QString("%1:00").arg(hour); },
                      .step = [](double least) { return std::ceil(least / 2) * 2; }},
                .y = {.title = "Arrivals an hour", .min = 0},
                .series = {bars}});
    status_->report({}, rates.notes);
    rates_ = rates;
    accept_->setEnabled(true);
}

} // namespace takt::ui
