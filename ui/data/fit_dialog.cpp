#include "ui/data/fit_dialog.hpp"

#include "engine/data/series.hpp"
#include "engine/import/paths.hpp"
#include "ui/charts/plot.hpp"
#include "ui/data/fit_plots.hpp"
#include "ui/data/form_parts.hpp"
#include "ui/data/reading_status.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>

#include <fmt/format.h>

namespace takt::ui {
namespace {

/// The column that most looks like durations.
int likely_durations(const DataSheet& sheet) {
    const auto merit = [](const Column& column) {
        const QString name = qt(column.name);
        const auto mentions = [&](const char* word) { return name.contains(word, Qt::CaseInsensitive); };
        const Series::Form form = form_of(column);
        return std::tuple(form != Series::Form::words, form == Series::Form::number,
                          column.unit || mentions("duration") || mentions("service") || mentions("work"),
                          mentions("time"), &column);
    };
    return static_cast<int>(std::ranges::max_element(sheet.columns, {}, merit) - sheet.columns.begin());
}

} // namespace

FitDialog::FitDialog(const Model& model, const QString& accept_text, QWidget* parent)
    : QDialog(parent), folder_(model.folder), choose_(new QPushButton("Choose a file…")), sheets_(new SheetChoice),
      column_(new QComboBox), start_(new QComboBox), filter_(filter_field()), pasted_(new QPlainTextEdit),
      unit_(new UnitChoice(model.unit)), ranking_(new QTableWidget(0, 3)), histogram_(new Plot), quantiles_(new Plot),
      status_(new ReadingStatus) {
    setWindowTitle("Fit a distribution");
    resize(1040, 640);
    ranking_->setAccessibleName("Distributions, the best first");
    ranking_->setHorizontalHeaderLabels({"Distribution", "Largest gap", "Fit"});
    ranking_->horizontalHeaderItem(1)->setToolTip("Between the shares of the data and of the curve below any value.");
    ranking_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    ranking_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    ranking_->horizontalHeader()->setHighlightSections(false);
    ranking_->verticalHeader()->hide();
    ranking_->verticalHeader()->setDefaultSectionSize(24);
    ranking_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    ranking_->setSelectionBehavior(QAbstractItemView::SelectRows);
    ranking_->setSelectionMode(QAbstractItemView::SingleSelection);
    ranking_->setTabKeyNavigation(false);
    ranking_->setShowGrid(false);
    ranking_->setWordWrap(false);
    ranking_->setFixedHeight(9 * 24 + 36);
    set_look(*ranking_, "framed");
    histogram_->setAccessibleName("Histogram with the fitted curves");
    quantiles_->setAccessibleName("Quantile plot");

    auto* plots = new QHBoxLayout;
    plots->addWidget(histogram_, 5);
    plots->addWidget(quantiles_, 3);
    auto* results = new QVBoxLayout;
    results->addLayout(plots, 1);
    results->addWidget(ranking_);
    auto* sides = new QHBoxLayout;
    sides->addWidget(make_source_pane());
    sides->addSpacing(8);
    sides->addLayout(results, 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(sides, 1);
    column->addWidget(status_);
    accept_ = add_dialog_buttons(*this, *column, accept_text);

    connect(status_, &ReadingStatus::answers_changed, this, &FitDialog::fit);
    connect(ranking_, &QTableWidget::currentCellChanged, this, &FitDialog::show_selected);
    connect(ranking_, &QTableWidget::cellDoubleClicked, accept_, &QPushButton::click);
    clear();
    pasted_->setFocus();
}

QWidget* FitDialog::make_source_pane() {
    auto* pane = new QWidget;
    pane->setFixedWidth(230);
    auto* fields = new QVBoxLayout(pane);
    fields->setContentsMargins({});
    fields->setSpacing(10);
    fields->addWidget(choose_);
    fields->addWidget(sheets_);
    fields->addLayout(captioned("Column", column_));
    fields->addLayout(captioned("The numbers are in", unit_));
    fields->addLayout(captioned("Minus, for the gap between stamps", start_));
    fields->addLayout(captioned("Only rows where", filter_));
    fields->addLayout(captioned("Or paste numbers", pasted_), 1);

    column_->setObjectName("column");
    filter_->setPlaceholderText("such as: outcome == \"done\"");
    pasted_->setTabChangesFocus(true);
    choose_->setAutoDefault(false);

    connect(choose_, &QPushButton::clicked, this, [this] {
        ask_for_data_file(this, "Fit to a column", folder_, [this](const auto& file) { open_file(file); });
    });
    for (QComboBox* choice : std::initializer_list<QComboBox*>{column_, start_, unit_})
        connect(choice, &QComboBox::activated, this, &FitDialog::fit);
    connect(sheets_, &QComboBox::activated, this, [this] { open_sheet(sheets_->chosen()); });
    connect(filter_, &QLineEdit::textEdited, this, &FitDialog::fit);
    connect(pasted_, &QPlainTextEdit::textChanged, this, [this] {
        sheet_.reset();
        sheets_->set({}, {});
        status_->answers = {};
        fit();
    });
    return pane;
}

void FitDialog::open_file(const std::filesystem::path& file) {
    pasted_->clear();
    file_ = file;
    status_->attempt([file] { return read_sheet_names(file); },
                     [this](const std::vector<std::string>& names) {
                         sheets_->set(names, {});
                         open_sheet({});
                     });
}

void FitDialog::open_sheet(const std::string& name) {
    sheet_.reset();
    clear();
    status_->attempt([file = file_, name] { return std::make_shared<const DataSheet>(read_sheet(file, {}, name)); },
                     [this](const std::shared_ptr<const DataSheet>& sheet) {
                         sheet_ = sheet;
                         sheets_->set(sheet->sheet_names, sheet->sheet_name);
                         column_->clear();
                         start_->clear();
                         start_->addItem("—");
                         for (const Column& column : sheet->columns)
                             for (QComboBox* choice : {column_, start_})
                                 choice->addItem(qt(column.header));
                         column_->setCurrentIndex(likely_durations(*sheet));
                         fit();
                     });
}

std::string FitDialog::selection() const {
    if (!sheet_)
        return "values" + unit_->suffix();
    const QString start = start_->currentIndex() > 0 ? " - " + start_->currentText() : "";
    return (column_->currentText() + start).toStdString() + unit_->suffix();
}

Table FitDialog::options() const {
    Table options = status_->answers;
    if (sheet_)
        options.set("where", filter_->text().trimmed().toStdString());
    options.set("sheet", sheets_->chosen());
    return options;
}

void FitDialog::clear() {
    result_.reset();
    ranking_->setRowCount(0);
    accept_->setEnabled(false);
    histogram_->set({.placeholder = "Choose a file or paste numbers."});
    quantiles_->set({});
    choose_->setText(sheet_ ? qt(file_.filename().string()).replace('&', "&&") : "Choose a file…");
    for (QWidget* field : std::initializer_list<QWidget*>{column_, start_, filter_})
        field->setEnabled(sheet_ != nullptr);
}

void FitDialog::fit() {
    clear();
    status_->attempt(
        [sheet = sheet_, text = pasted_->toPlainText().toStdString(), selection = selection(), options = options()] {
            Observations observed = observe(sheet ? *sheet : pasted_sheet(text), selection, options);
            Fits fits = fit_distributions(observed);
            return std::make_shared<const Result>(std::move(observed), std::move(fits));
        },
        [this](const std::shared_ptr<const Result>& result) {
            result_ = result;
            show_fits();
        });
}

void FitDialog::show_fits() {
    const auto add_row = [&](const std::string& expression, const QString& gap, const QString& verdict) {
        const int row = ranking_->rowCount();
        ranking_->insertRow(row);
        int column = 0;
        for (const QString& text : {qt(expression), gap, verdict})
            ranking_->setItem(row, column++, new QTableWidgetItem(text));
    };
    const Fits& fits = result_->fits;
    for (const Fit& fit : fits.ranked)
        add_row(fit.expression, qt(fmt::format("{:.1f} %", 100 * fit.distance)), fit.close ? "close" : "poor");
    add_row(fits.own_distribution, {}, "the data's own");
    if (sheet_) {
        std::string column = selection();
        for (const auto& [key, value] : options())
            column += fmt::format("; {}: {}", key, value.text);
        add_row(fmt::format("sample({}, {})", text_literal(path_from(folder_, file_)), text_literal(column)), {},
                "from the file");
    }
    ranking_->resizeColumnToContents(2);
    const Fit* best = fits.recommended();
    ranking_->selectRow(static_cast<int>(best ? best - fits.ranked.data() : std::ssize(fits.ranked)));
    std::vector<std::string> notes = result_->observed.notes;
    if (sheet_ && start_->currentIndex() <= 0 &&
        form_of(sheet_->columns[column_->currentIndex()]) == Series::Form::clock)
        notes.emplace_back(
            "These are read as durations. If they are times of arrival, use Changing rate on the generator instead.");
    status_->report(fits.verdict, notes);
    accept_->setEnabled(true);
}

void FitDialog::show_selected() {
    const int row = ranking_->currentRow();
    if (!result_ || row < 0)
        return;
    const Fit* chosen = row < std::ssize(result_->fits.ranked) ? &result_->fits.ranked[row] : nullptr;
    histogram_->set(histogram_with_curves(result_->observed, result_->fits, chosen));
    quantiles_->set(quantile_plot(result_->observed, chosen));
    for (Plot* plot : {histogram_, quantiles_})
        plot->zoom_to({});
}

std::string FitDialog::expression() const {
    return ranking_->item(ranking_->currentRow(), 0)->text().toStdString();
}

} // namespace takt::ui
