#include "ui/watching/chart_choice.hpp"

#include "engine/model/kinds.hpp"
#include "engine/model/limits.hpp"
#include "engine/study/wording.hpp"
#include "ui/canvas/picker.hpp"
#include "ui/playback/length_curves.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/words.hpp"

#include <QInputDialog>

namespace takt::ui {
namespace {

std::vector<std::string> usual_levels(const Model& model) {
    std::vector<std::string> levels{"in_system"};
    for (const Entry& variable : model.variables)
        levels.push_back(row_expression({.statistic = variable.name}));
    for (const Entry& resource : model.resources)
        levels.push_back(row_expression({resource.name, "", "in_use"}));
    for (const Block& block : model.blocks) {
        if (block.kind == BlockKind::stock)
            levels.append_range(
                std::array{row_expression({block.name, "", "level"}), row_expression({block.name, "", "position"})});
        else if (block.kind != BlockKind::sink && block.kind != BlockKind::facility)
            levels.push_back(row_expression({block.name, "", "length"}));
        if (has_servers(block.kind))
            levels.push_back(row_expression({block.name, "", "busy"}));
    }
    for (const Schedule& schedule : model.schedules)
        levels.push_back(row_expression({.statistic = schedule.name}));
    return levels;
}

} // namespace

ChartChoice::ChartChoice(MainWindow& window, WatchedRun& run)
    : QPushButton("+ Add to chart"), window_(window), run_(run), picker_(new Picker(window.centralWidget())) {
    setObjectName("add_to_chart");
    setToolTip("Put any level on the chart, or take one off");
    set_look(*this, "link");
    connect(this, &QPushButton::clicked, this, &ChartChoice::offer);
}

std::vector<std::string> ChartChoice::charted() const {
    constexpr std::size_t most_kept = limits::charted_levels - 2;
    const Model& model = run_.is_live() ? run_.outline().model : window_.document().whole();
    std::vector<std::string> levels = window_.document().whole().shown.chart;
    const bool is_chosen = !levels.empty();
    const auto is_drawn = [&](int block) {
        return !run_.is_live() || std::ranges::count(run_.details().curves, block, &LengthCurve::block) > 0;
    };
    for (int n = 0; n < std::ssize(model.blocks) && !is_chosen && levels.size() < most_kept; ++n)
        if (has_length_curve(model.blocks[n].kind) && is_drawn(n))
            levels.push_back(row_expression({model.blocks[n].name, "", "length"}));
    return levels;
}

void ChartChoice::offer() {
    Document& document = window_.document();
    const std::vector<std::string> chosen = charted();
    std::vector<Picker::Item> items{{ui::icon("parameter"), "An expression…", {}, [this] { ask_for_expression(); }}};
    if (!document.whole().shown.chart.empty())
        items.push_back({ui::icon("queue"), "Just the longest queues", {}, [&document] {
                             document.edit_whole("Change the chart", [](Model& model) { model.shown.chart.clear(); });
                         }});
    for (const std::string& level : chosen)
        items.push_back({ui::icon("remove", Role::accent), level_name(level), "Take it off the chart",
                         [this, level] { toggle_level(level); }});
    for (const std::string& level : usual_levels(document.whole()))
        if (std::ranges::count(chosen, level) == 0)
            items.push_back(
                {ui::icon("add", Role::muted), level_name(level), qt(level), [this, level] { toggle_level(level); }});
    picker_->open(mapTo(picker_->parentWidget(), QPoint(width() - 260, -304)), "Add to the chart, or take off",
                  std::move(items), 260);
}

void ChartChoice::ask_for_expression() {
    const QString text = QInputDialog::getText(&window_, "Add to chart",
                                               "An expression over the run, such as Lathes.length + Lathes.busy:")
                             .trimmed();
    if (text.isEmpty())
        return;
    try {
        if (const SharedPlan plan = window_.document().check_now().plan)
            toggle_level(Level(*plan, text.toStdString()).text);
        else
            window_.show_error("This cannot go on the chart yet", "The model cannot run until its errors are fixed.");
    } catch (const InputError& error) {
        window_.show_error(text + " cannot go on the chart", sentence(error.what()));
    }
}

void ChartChoice::toggle_level(const std::string& level) {
    std::vector<std::string> levels = charted();
    if (std::erase(levels, level) == 0)
        levels.push_back(level);
    if (std::ssize(levels) > limits::charted_levels)
        return window_.show_message(
            QString("The chart holds %1 levels. Take one off first.").arg(limits::charted_levels));
    window_.document().edit_whole("Change the chart", [&](Model& model) { model.shown.chart = levels; });
}

} // namespace takt::ui
