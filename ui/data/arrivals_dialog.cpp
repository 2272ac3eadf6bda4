#include "ui/data/arrivals_dialog.hpp"

#include "engine/data/arrivals.hpp"
#include "engine/data/guess.hpp"
#include "engine/fit/rates.hpp"
#include "engine/study/wording.hpp"
#include "ui/charts/plot.hpp"
#include "ui/data/columns_form.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/data/reading_status.hpp"
#include "ui/report/table_view.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QDate>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QStandardItemModel>

#include <fmt/format.h>

namespace takt::ui {
namespace {

constexpr std::array<std::string_view, 2> answered_options{"dates", "decimal"};

struct FileUse {
    const char* caption;
    ColumnsForm::Use roles;
    /// In minutes, if stamps are counted.
    int period = 0;
    /// What a table of time holds.
    std::string_view table = {};
    bool generalizes = false;
};

constexpr std::array<FileUse, 7> file_uses{
    {{"Replay its rows", ColumnsForm::Use::rows},
     {"Random arrivals at its hourly rates", ColumnsForm::Use::stamps, 60},
     {"Random arrivals at its half-hourly rates", ColumnsForm::Use::stamps, 30},
     {"A table of arrivals in each interval", ColumnsForm::Use::time_table, 0, "counts"},
     {"A table of arrival rates", ColumnsForm::Use::time_table, 0, "rates"},
     {"A table of shifts", ColumnsForm::Use::time_table, 0, "shifts"},
     {.caption = "Generalize a log: its rates, routes, times and shifts",
      .roles = ColumnsForm::Use::rows,
      .generalizes = true}}};

Table guess_any_columns(const DataSheet& sheet) {
    Table columns = guess_columns(sheet);
    if (columns.contains("at"))
        return columns;
    if (const Table table = guess_time_table(sheet); table.contains("table"))
        for (const auto& [key, value] : table)
            columns.set(key, value);
    return columns;
}

std::string summary_of(const Arrivals& arrivals, TimeUnit unit) {
    std::string text = fmt::format("{} {} from {:.6g} to {:.6g} {}", arrivals.times.size(),
                                   arrivals.steps.empty() ? "arrivals" : "orders", to_units(arrivals.times.front()),
                                   to_units(arrivals.times.back()), symbol(unit));
    const auto is_work = [&](std::size_t place) { return !arrivals.log || !arrivals.log->teams[place].empty(); };
    if (!arrivals.steps.empty())
        text += fmt::format(", with {} steps at {} machine groups",
                            std::ranges::count_if(arrivals.steps, is_work, &Arrivals::Step::at),
                            arrivals.places.size() - (is_work(arrivals.places.size() - 1) ? 0 : 1));
    const auto is_resource = [](const Arrivals::Log::Worker& worker) { return !worker.name.empty(); };
    if (const auto resources = arrivals.log ? std::ranges::count_if(arrivals.log->workers, is_resource) : 0)
        text += ", by " + counted(resources, "resource");
    if (arrivals.type_names.size() > 1)
        text += fmt::format(", of {} types", arrivals.type_names.size());
    return text + '.';
}

/// Returns how the model that a log makes compares with it. Throws what is still open about the columns.
std::vector<std::string> try_whole_model(const std::filesystem::path& file, const Table& columns,
                                         const std::vector<Question>& open) {
    std::vector<std::string> asked(open.size());
    std::ranges::transform(open, asked.begin(), &Question::text);
    if (open.size() >= 2 && open[0].key == "order" && open[1].key == "at")
        return {"For an event log, choose the columns of the order, the machine group and the duration."};
    if (!asked.empty())
        throw InputError(fmt::to_string(fmt::join(asked, "\n")));
    return import_log(file, {}, columns).notes;
}

QString moment_text(const TimeTable& table, double hour) {
    const int day = static_cast<int>(hour / 24);
    QString clock = QString("%1:00").arg(table.repeat_days == 1 ? hour : hour - 24 * day);
    if (table.repeat_days == 1 || hour > 24 * day)
        return clock;
    if (!table.first_day)
        return QLocale::c().dayName(day % 7 + 1, QLocale::ShortFormat);
    return QDate(1970, 1, 1).addDays(table.first_day->time_since_epoch().count() + day).toString("d MMM");
}

} // namespace

ArrivalsDialog::ArrivalsDialog(std::filesystem::path file, std::optional<Table> columns, TimeUnit unit,
                               const QString& accept_text, QWidget* parent)
    : QDialog(parent), file_(std::move(file)), unit_(unit), accept_text_(accept_text), sheets_(new SheetChoice),
      use_(new QComboBox), form_(new ColumnsForm(unit)), plot_(new Plot), likeness_(new QStandardItemModel(this)),
      likeness_view_(new TableView), status_(new ReadingStatus) {
    setWindowTitle("Data from a file");
    resize(920, 670);
    use_->setObjectName("use");
    use_->setAccessibleName("How the file is used");
    for (const FileUse& use : file_uses)
        use_->addItem(use.caption);
    auto* heading = new QHBoxLayout;
    heading->addWidget(plain_label(qt(file_.filename().string()), "title"), 1);
    heading->addWidget(sheets_);
    heading->addWidget(use_);
    auto* column = new QVBoxLayout(this);
    column->addLayout(heading);
    column->addWidget(form_, 1);
    column->addWidget(plot_);
    column->addWidget(likeness_view_);
    column->addWidget(status_);
    accept_ = add_dialog_buttons(*this, *column, accept_text);
    plot_->setFixedHeight(150);
    plot_->hide();
    likeness_->setHorizontalHeaderLabels({"Figure", "In the log", "In the model", "Difference"});
    likeness_view_->setModel(likeness_);
    likeness_view_->setAccessibleName("The log beside the model");
    likeness_view_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    likeness_view_->setFixedHeight(170);
    set_look(*likeness_view_, "framed");
    likeness_view_->hide();
    use_->setEnabled(false);
    form_->setEnabled(false);

    connect(sheets_, &QComboBox::activated, this, [this] { open_sheet(sheets_->chosen(), {}); });
    connect(use_, &QComboBox::currentIndexChanged, this, &ArrivalsDialog::read);
    connect(form_, &ColumnsForm::edited, this, &ArrivalsDialog::read);
    connect(status_, &ReadingStatus::answers_changed, this, &ArrivalsDialog::read);
    // The sheets come first, so that another can be chosen if one cannot be read.
    status_->attempt([file = file_] { return read_sheet_names(file); },
                     [this, columns = std::move(columns)](const std::vector<std::string>& names) {
                         const std::string name = columns && !names.empty() ? (*columns)["sheet"].text : "";
                         sheets_->set(names, name);
                         open_sheet(name, columns);
                     });
}

void ArrivalsDialog::open_sheet(const std::string& name, const std::optional<Table>& columns) {
    for (QWidget* part : std::initializer_list<QWidget*>{use_, form_, accept_})
        part->setEnabled(false);
    status_->answers = {};
    status_->attempt(
        [file = file_, name, columns] {
            DataSheet sheet = columns ? read_arrival_sheet(file, *columns) : read_sheet(file, "time", name);
            const Table found = columns ? *columns : guess_any_columns(sheet);
            std::vector<bool> first(100, true);
            first.resize(sheet.rows());
            sheet.keep_rows(first);
            return std::pair(sheet, found);
        },
        [this](const std::pair<DataSheet, Table>& found) {
            const auto& [sheet, roles] = found;
            for (const std::string_view key : answered_options)
                status_->answers.set(key, roles[key]);
            sheets_->set(sheet.sheet_names, sheet.sheet_name);
            form_->set(sheet, roles);
            const auto use = std::ranges::find(file_uses, roles["table"].text, &FileUse::table) - file_uses.begin();
            const QSignalBlocker quiet(use_);
            use_->setCurrentIndex(use > 0 && use < std::ssize(file_uses) ? static_cast<int>(use)
                                  : wants_rates_                         ? 1
                                                                         : 0);
            form_->setEnabled(true);
            use_->setEnabled(true);
            use_->setFocus();
            read();
        });
}

Table ArrivalsDialog::columns() const {
    Table columns = form_->columns();
    for (const std::string_view key : answered_options)
        columns.set(key, status_->answers[key]);
    if (const std::string sheet = sheets_->chosen(); !sheet.empty())
        columns.set("sheet", sheet);
    return columns;
}

void ArrivalsDialog::read() {
    const FileUse& use = file_uses[use_->currentIndex()];
    time_table_.reset();
    generalized_.reset();
    accept_->setEnabled(false);
    accept_->setText(is_whole_model_         ? accept_text_
                     : use.generalizes       ? "Open as a new model"
                     : use.table == "shifts" ? "Add resource"
                                             : accept_text_);
    form_->set_use(use.roles);
    plot_->setVisible(use.roles != ColumnsForm::Use::rows);
    likeness_view_->setVisible(use.generalizes);
    if (use.roles == ColumnsForm::Use::rows)
        return use.generalizes ? generalize() : read_rows();
    plot_->set({});
    Table chosen = columns();
    chosen.set("table", std::string(use.table));
    status_->attempt(
        [file = file_, chosen, period = use.period, unit = unit_] {
            return period > 0 ? takt::count_rates(file, chosen, period, unit).with_closed_days()
                              : read_time_table(read_arrival_sheet(file, chosen), chosen);
        },
        [this](const TimeTable& table) { show_time_table(table); });
}

void ArrivalsDialog::read_rows() {
    status_->attempt(
        [file = file_, columns = columns(), unit = is_whole_model_ ? Model().unit : unit_, whole = is_whole_model_,
         open = questions_about_log(form_->first_rows(), columns())] {
            std::vector<std::string> notes = whole ? try_whole_model(file, columns, open) : std::vector<std::string>();
            const auto arrivals = load_arrivals(file, columns, unit);
            notes.insert(notes.end(), arrivals->warnings.begin(), arrivals->warnings.end());
            return std::pair(summary_of(*arrivals, unit), notes);
        },
        [this](const std::pair<std::string, std::vector<std::string>>& found) {
            status_->report(found.first, found.second);
            accept_->setEnabled(true);
        });
}

void ArrivalsDialog::generalize() {
    likeness_->setRowCount(0);
    status_->attempt([file = file_, columns = columns()] { return generalize_log(file, columns); },
                     [this](const Imported& imported) {
                         for (const auto& [figure, log, model, difference] : imported.likeness)
                             likeness_->appendRow({new QStandardItem(qt(figure)), new QStandardItem(qt(log)),
                                                   new QStandardItem(qt(model)), new QStandardItem(qt(difference))});
                         std::vector<std::string> notes = imported.notes;
                         notes.append_range(imported.warnings);
                         status_->report(
                             fmt::format("A model of {}.", counted(std::ssize(imported.model.blocks), "block")), notes);
                         generalized_ = imported.model;
                         accept_->setEnabled(true);
                     });
}

void ArrivalsDialog::show_time_table(const TimeTable& table) {
    const double hours = 24 * static_cast<double>(table.days());
    PlotSeries bars{.style = PlotSeries::Style::histogram};
    for (const auto& [from, value] : table.steps())
        if (const double hour = static_cast<double>(from) / 3600; hour < hours)
            bars.points.append({hour, value});
    bars.points.append({hours, 0});
    const double tick = hours > 48 ? 24 : 2;
    plot_->set({.x = {.min = 0,
                      .max = hours,
                      .format = [calendar = TimeTable{.repeat_days = table.repeat_days, .first_day = table.first_day}](
                                    double hour) { return moment_text(calendar, hour); },
                      .step = [tick](double least) { return std::ceil(least / tick) * tick; }},
                .y = {.title = table.is_staff ? "On duty" : "Arrivals an hour", .min = 0},
                .series = {bars}});
    status_->report({}, table.notes);
    time_table_ = table;
    accept_->setEnabled(true);
}

} // namespace takt::ui
