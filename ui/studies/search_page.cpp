#include "ui/studies/search_page.hpp"

#include "engine/io/study_sheets.hpp"
#include "engine/study/saved.hpp"
#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QTableWidget>

namespace takt::ui {
namespace {

/// `Queue 2.capacity` is `[Queue 2].capacity` in an expression.
QString setting_expression(const Model& model, const std::string& setting) {
    const bool is_field = !model.parameters.contains(setting) && !model.resources.contains(setting);
    return qt(row_expression(is_field ? parse_row(setting) : Row{.statistic = setting}));
}

} // namespace

SearchPage::SearchPage(MainWindow& window)
    : StudyPage(window, "search.csv"), ranges_(editing_table("ranges", "Settings to vary")), direction_(new QComboBox),
      objective_(typing_box("objective", "What to optimize", "A figure or a sum")), constraints_(new LineField),
      verdict_(plain_label({}, "strong")), apply_(button("apply_search", "Apply", [this] { apply(); })),
      table_(new ResultTable("Designs that were tried")) {
    ranges_->setColumnCount(3);
    ranges_->setHorizontalHeaderLabels({"Vary", "From", "To"});
    ranges_->horizontalHeader()->setDefaultSectionSize(52);
    ranges_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    direction_->setObjectName("direction");
    direction_->setAccessibleName("Direction");
    direction_->addItems({"Minimize", "Maximize"});
    constraints_->setObjectName("constraints");
    constraints_->setAccessibleName("Constraints");
    constraints_->setPlaceholderText("Optional, such as Calls.within_target >= 0.8");
    constraints_->complete_from(model(), Scope::report);
    constraints_->setToolTip("Join several with \"and\".");
    verdict_->setObjectName("verdict");
    verdict_->setWordWrap(true);
    apply_->setToolTip("Put the best values in the model");
    table_->setObjectName("tried");

    QBoxLayout* asking = row_of({direction_, objective_, plain_label("subject to", "muted"), constraints_,
                                 button("search", "Search", [this] { run_search(); }, "primary")});
    asking->setStretchFactor(objective_, 2);
    asking->setStretchFactor(constraints_, 3);
    auto* showing = new QVBoxLayout;
    showing->setSpacing(4);
    showing->addLayout(row_of({verdict_, apply_}, 0));
    showing->addWidget(table_, 1);
    showing->addWidget(remark());
    auto* below = new QHBoxLayout;
    below->setSpacing(16);
    auto* varying = new QVBoxLayout;
    varying->setSpacing(2);
    varying->addWidget(ranges_, 1);
    QPushButton* share = button("share_total", "Share a total among them", [this] { share_a_total(); }, "link");
    share->setToolTip("The ticked settings must add up to a fixed number, as when 20 buffer places are shared out");
    varying->addWidget(share, 0, Qt::AlignLeft);
    below->addLayout(varying, 1);
    below->addLayout(showing, 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(asking);
    layout->addLayout(below, 1);
    fade_with_results(verdict_);
    fade_with_results(table_);

    connect(this, &StudyPage::results_changed, this, [this] { apply_->setEnabled(is_fresh() && result_.best); });
    connect(ranges_, &QTableWidget::cellChanged, this, [this](int row, int column) {
        if (column > 0)
            ranges_->item(row, 0)->setCheckState(Qt::Checked);
    });
    connect(&job(), &Job::progressed, this, &SearchPage::invite);
    connect(constraints_, &QLineEdit::returnPressed, this, &SearchPage::run_search);
    SearchPage::forget();
}

Sheet SearchPage::sheet() const {
    return search_sheet(goal_, result_);
}

void SearchPage::follow_model() {
    const QStringList names = setting_names(model(), true);
    const QSignalBlocker quiet(ranges_);
    std::map<QString, std::array<std::unique_ptr<QTableWidgetItem>, 3>> before;
    for (int row = 0; row < ranges_->rowCount(); ++row) {
        auto& items = before[ranges_->item(row, 0)->text()];
        for (int column = 0; column < 3; ++column)
            items[column].reset(ranges_->takeItem(row, column));
    }
    ranges_->setRowCount(static_cast<int>(names.size()));
    for (int row = 0; row < names.size(); ++row) {
        auto& items = before[names[row]];
        if (!items[0]) {
            const std::int64_t value =
                parse_number<std::int32_t>(setting_value(model(), names[row].toStdString())).value_or(1);
            const std::int64_t reach = std::max<std::int64_t>(3, std::abs(value) / 2);
            items[0] = std::make_unique<QTableWidgetItem>(names[row]);
            items[0]->setFlags(Qt::ItemIsEnabled | Qt::ItemIsUserCheckable);
            items[0]->setCheckState(names.size() == 1 ? Qt::Checked : Qt::Unchecked);
            items[1] = std::make_unique<QTableWidgetItem>(
                QString::number(std::max(value - reach, std::min<std::int64_t>(value, 1))));
            items[2] = std::make_unique<QTableWidgetItem>(QString::number(value + reach));
        }
        for (int column = 0; column < 3; ++column)
            ranges_->setItem(row, column, items[column].release());
    }

    if (const SharedPlan& plan = document().compiled().plan) {
        QStringList figures;
        for (const Entry& parameter : model().parameters)
            figures << qt(row_expression({.statistic = parameter.name}));
        for (const QString& name : names)
            if (!model().parameters.contains(name.toStdString()))
                figures << setting_expression(model(), name.toStdString());
        for (const Row& row : headline_rows(outline(*plan)))
            figures << qt(row_expression(row));
        offer_in(*objective_, figures);
    }
    show_saved();
}

void SearchPage::invite() {
    if (is_fresh() || !result_.tried.empty())
        return;
    verdict_->setText(job().is_running() ? "Searching…" : "Tick what to vary, say what is best, and press Search.");
    set_look(*verdict_, "muted");
}

void SearchPage::forget() {
    ranges_->setRowCount(0);
    objective_->clearEditText();
    constraints_->clear();
    saved_ = {};
    result_ = {};
    invite();
    apply_->setEnabled(false);
    table_->set({}, {});
}

Study SearchPage::study() const {
    Study search{.kind = Study::Kind::search,
                 .objective = objective_->currentText().trimmed().toStdString(),
                 .maximize = direction_->currentIndex() == 1,
                 .constraints = constraints_->text().trimmed().toStdString()};
    for (int row = 0; row < ranges_->rowCount(); ++row) {
        const auto text = [&](int column) { return ranges_->item(row, column)->text().trimmed().toStdString(); };
        if (ranges_->item(row, 0)->checkState() == Qt::Checked)
            search.vary.entries.push_back({text(0), text(1) + ".." + text(2)});
    }
    return search;
}

void SearchPage::show_saved() {
    const std::vector<Study>& all = model().studies;
    auto found = std::ranges::find(all, saved_.name.empty() ? unnamed_search : saved_.name, &Study::name);
    if (found == all.end())
        found = std::ranges::find(all, Study::Kind::search, &Study::kind);
    if (found != all.end() && found->kind == Study::Kind::search && *found != saved_)
        open(*found);
}

void SearchPage::open(const Study& study) {
    saved_ = study;
    const QSignalBlocker quiet(ranges_);
    for (int row = 0; row < ranges_->rowCount(); ++row) {
        const QString range = qt(saved_.vary[ranges_->item(row, 0)->text().toStdString()].text);
        ranges_->item(row, 0)->setCheckState(range.isEmpty() ? Qt::Unchecked : Qt::Checked);
        if (!range.isEmpty()) {
            ranges_->item(row, 1)->setText(range.section("..", 0, 0));
            ranges_->item(row, 2)->setText(range.section("..", -1));
        }
    }
    direction_->setCurrentIndex(saved_.maximize ? 1 : 0);
    objective_->setEditText(qt(saved_.objective));
    constraints_->setText(qt(saved_.constraints));
}

/// Adds the constraint that the ticked settings add up to what they do now, with that number ready to be typed over.
void SearchPage::share_a_total() {
    QStringList terms;
    double total = 0;
    for (const Entry& range : study().vary) {
        terms << setting_expression(model(), range.name);
        total += model_value(model(), qt(range.name)).toDouble();
    }
    if (terms.size() < 2)
        return say("First tick the settings that are to share a total.", "error");
    const QString others = constraints_->text().trimmed();
    const QString sum = (others.isEmpty() ? "" : others + " and ") + terms.join(" + ") + " == ";
    constraints_->setText(sum + QString::number(total, 'f', 0));
    constraints_->setFocus();
    constraints_->setSelection(static_cast<int>(sum.size()), static_cast<int>(constraints_->text().size()));
}

void SearchPage::run_search() {
    start([this](const SharedPlan& plan) -> Job::Work {
        Study wanted = study();
        if (wanted.vary.empty())
            throw InputError("Tick at least one setting to vary.");
        if (wanted.objective.empty())
            throw InputError("Choose or type what to minimize or maximize.");
        const Goal goal = goal_of(wanted);
        // The last question is kept with the model, but never in the place of one that the user has named.
        if (wanted.name = saved_.name; wanted != saved_) {
            wanted.name = unnamed_search;
            document().edit("Change the search", [&](Model& model) { save_study(model, saved_ = wanted); });
        }
        return [this, plan, goal](Crew& crew, const Job::Deliver& deliver) {
            deliver([this, goal, result = search(crew, outline(*plan).model, goal)] {
                goal_ = goal;
                result_ = result;
                draw();
            });
        };
    });
}

void SearchPage::draw() {
    // The figures come first, since many settings would push them out of view. An objective that is just one of the
    // settings has its column among those.
    const bool shows_objective = std::ranges::none_of(goal_.ranges, [&](const SearchRange& range) {
        return setting_expression(model(), range.name) == qt(goal_.objective);
    });
    QStringList header;
    if (shows_objective)
        header << qt(goal_.objective);
    for (const Constraint& constraint : result_.constraints)
        header << qt(constraint.left);
    for (const SearchRange& range : goal_.ranges)
        header << qt(range.name);
    header << "Runs" << "";

    std::vector<ResultTable::Line> lines;
    const auto add = [&](const Contender& contender, const QString& words, Role role) {
        ResultTable::Line& line = lines.emplace_back();
        const auto add_figure = [&](const std::string& expression, const Estimate& estimate) {
            line.emplace_back(qt(expression_estimate_text(expression, estimate, model().unit)), estimate.mean);
        };
        if (shows_objective)
            add_figure(goal_.objective, contender.objective);
        for (std::size_t n = 0; n < result_.constraints.size(); ++n)
            add_figure(result_.constraints[n].left, n < contender.sides.size() ? contender.sides[n] : Estimate());
        for (const Entry& setting : contender.settings)
            line.emplace_back(qt(setting.value.text), qt(setting.value.text).toDouble());
        line.emplace_back(QString::number(contender.replications), contender.replications);
        line.emplace_back(words, no_figure, color(role));
    };
    const bool confirmed = result_.best && !result_.partial;
    if (confirmed)
        add(*result_.best, "best, confirmed", Role::good);
    for (const Contender* contender : closest_contenders(result_, result_.tried.size()))
        if (!confirmed || contender->settings != result_.best->settings)
            add(*contender, qt(contender->remark()), Role::muted);
    table_->set(header, std::move(lines));
    verdict_->setText(qt(search_verdict(result_)));
    set_look(*verdict_, "strong");
    show_results(qt("Tried " + counted(std::ssize(result_.tried), "design") + " with " +
                    counted(result_.replications, "replication") + '.'));
}

void SearchPage::apply() {
    const Table best = result_.best->settings;
    document().edit("Apply the search's result", [&](Model& model) { model = with_settings(model, best); });
    say("The model now has " + qt(settings_text(best)) + '.');
}

} // namespace takt::ui
