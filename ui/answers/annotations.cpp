#include "ui/answers/annotations.hpp"

#include "engine/model/kinds.hpp"
#include "engine/study/remarks.hpp"
#include "engine/study/wording.hpp"
#include "ui/style/text.hpp"
#include "ui/watching/words.hpp"

#include <ranges>
#include <set>

namespace takt::ui {
namespace {

/// The figures of one block, over all types.
class BlockFigures {
public:
    explicit BlockFigures(Notation unit = {}, std::int64_t replications = 0)
        : unit_(std::move(unit)), replications_(replications) {}

    void add(const Row& row, const Estimate& estimate) {
        if (estimate.replications > 0)
            estimates_[row.statistic] = estimate;
        if (row.meaning)
            meanings_[row.statistic] = row.meaning;
    }

    Row row(const char* statistic) const {
        return {.statistic = statistic, .meaning = meanings_.contains(statistic) ? meanings_.at(statistic) : nullptr};
    }

    double mean(const char* statistic) const {
        const auto found = estimates_.find(statistic);
        return found == estimates_.end() ? 0 : found->second.mean;
    }

    /// The figure in place of the %1. Empty if there is none.
    QString said(const QString& phrase, const char* statistic) const {
        const auto found = estimates_.find(statistic);
        return found == estimates_.end()
                   ? ""
                   : phrase.arg(qt(estimate_text(row(statistic), found->second, unit_))) + basis(found->second);
    }

    /// A share in whole percent, since a card has little room. It has its interval only if that shows.
    QString percent(const QString& phrase, const char* statistic, bool with_interval) const {
        const auto found = estimates_.find(statistic);
        if (found == estimates_.end())
            return {};
        const double half_width = std::round(100 * found->second.half_width);
        return phrase.arg(QString::number(std::round(100 * found->second.mean)) +
                          (with_interval && half_width > 0 ? " ± " + QString::number(half_width) : "") + " %") +
               basis(found->second);
    }

    /// Without its interval, and a time in the unit that suits it.
    QString briefly(const QString& phrase, const char* statistic) const {
        if (!estimates_.contains(statistic))
            return {};
        if (find_statistic(statistic)->quantity != Quantity::time)
            return phrase.arg(qt(with_digits(mean(statistic), 2)));
        TimeUnit unit = mean(statistic) > 0 ? std::min(unit_.time, TimeUnit::second) : unit_.time;
        for (const TimeUnit larger : {TimeUnit::second, TimeUnit::minute, TimeUnit::hour, TimeUnit::day})
            unit = convert(mean(statistic), unit_.time, larger) >= 2 ? larger : unit;
        return phrase.arg(qt(with_digits(convert(mean(statistic), unit_.time, unit), 2)) + ' ' + qt(symbol(unit)));
    }

    /// Nothing if the report has no such row.
    std::optional<double> count(const char* statistic) const {
        return estimates_.contains(statistic) ? std::optional(mean(statistic)) : std::nullopt;
    }

    /// An hour, or a day where that would be less than one.
    QString output() const {
        const double hourly = mean("throughput") * convert(1, TimeUnit::hour, unit_.time);
        if (!(hourly > 0))
            return {};
        return hourly < 1 ? qt(with_digits(24 * hourly, 3)) + " a day" : qt(with_digits(hourly, 3)) + " an hour";
    }

private:
    QString basis(const Estimate& estimate) const {
        const QString remark = qt(basis_remark(estimate, replications_));
        return remark.isEmpty() ? remark : " (" + remark + ')';
    }

    Notation unit_;
    std::int64_t replications_;
    std::map<std::string, Estimate, std::less<>> estimates_;
    std::map<std::string, const Statistic*, std::less<>> meanings_;
};

QString joined(QStringList parts, const QString& separator) {
    parts.removeAll(QString());
    return parts.join(separator);
}

/// `finished` is how many leave the whole model. In one that is overloaded, a flow time tells only of the run's length.
QString sink_footer(const BlockFigures& figures, double finished, bool overloaded) {
    const double share = figures.mean("entered") / finished;
    return joined(
        {figures.percent("%1 within target", "within_target", true),
         share < 0.9995 ? qt(with_decimals(100 * share, 1)) + " % leave here" : "",
         figures.mean("flow_time_mean") > 0 && !overloaded ? figures.said("flow time %1", "flow_time_mean") : ""},
        " · ");
}

QString footer_for(BlockKind kind, const BlockFigures& figures, bool grows, double finished, bool overloaded) {
    const QString growth = "grows without bound";
    QString wait =
        grows && figures.mean("remaining") > 0
            ? joined({figures.said("wait %1, growing", "wait_mean"),
                      qt(with_decimals(figures.mean("remaining"), 0)) + " still there"},
                     " · ")
        : grows
            ? growth
            : joined({figures.percent("%1 within target", "within_target", true), figures.said("wait %1", "wait_mean")},
                     " · ");
    const bool handles = figures.mean("handling_share") > 0;
    switch (kind) {
    case BlockKind::generator:
        if (grows)
            return "backlog " + growth;
        return figures.mean("created") > 0 ? figures.said("%1 in a run", "created") : "";
    case BlockKind::queue:
    case BlockKind::seize:
    case BlockKind::take: return wait;
    case BlockKind::put: return figures.said("%1 in a run", "entered");
    case BlockKind::stock: return figures.percent("fill rate %1", "fill_rate", true);
    case BlockKind::facility:
        return handles ? joined({figures.percent("%1 work", "utilization", false),
                                 figures.percent("%1 handling", "handling_share", false)},
                                " · ")
                       : figures.percent("%1 busy", "utilization", true);
    case BlockKind::machine_group:
        return grows ? wait
                     : joined({figures.percent(handles ? "%1 work" : "%1 busy", "utilization", false), wait}, " · ");
    case BlockKind::sink: return sink_footer(figures, finished, overloaded);
    case BlockKind::conveyor:
        return joined(
            {figures.percent("%1 full", "fill", false),
             figures.mean("blocked_share") >= 0.005 ? figures.percent("%1 blocked", "blocked_share", false) : ""},
            " · ");
    case BlockKind::transport: return grows ? wait : joined({wait, figures.said("takes %1", "time_mean")}, " · ");
    case BlockKind::delay: return figures.said("holds %1", "length_mean");
    default: return grows ? growth : figures.said("stay %1", "time_mean");
    }
}

Annotation record_annotation(const BlockFigures& figures) {
    QStringList lines;
    for (const char* statistic : {"mean", "p50", "p95", "within_target", "count", "missed", "remaining"})
        lines << figures.said(qt(statistic_label(figures.row(statistic))) + ": %1", statistic);
    const QString footer =
        joined({figures.said("mean %1", "mean"), figures.percent("%1 within target", "within_target", false)}, " · ");
    return {.footer = footer.isEmpty() ? "nobody was recorded" : footer, .tooltip = joined(lines, "\n")};
}

QString tooltip_for(const BlockFigures& figures) {
    QStringList lines;
    for (const char* statistic : {"wait_mean",     "wait_p95",      "length_mean", "fill",
                                  "within_target", "timed_out",     "utilization", "handling_share",
                                  "setup_share",   "planned_share", "down_share",  "blocked_share",
                                  "waiting_share", "oee",           "throughput",  "flow_time_mean",
                                  "level_mean",    "level_min",     "level_max",   "backlog_mean",
                                  "fill_rate",     "orders",        "cost"})
        if (figures.mean(statistic) != 0)
            lines << figures.said(qt(find_statistic(statistic)->label) + ": %1", statistic);
    return lines.join('\n');
}

/// A transport's bar is the time of what carries.
void add_fleet(Annotation& annotation, const QString& name, const BlockFigures& fleet) {
    for (const TimeShare& share : travel_shares) {
        if (fleet.mean(share.statistic) == 0)
            continue;
        if (&share != &travel_shares.back())
            annotation.bar.push_back({fleet.mean(share.statistic), share.color});
        annotation.tooltip += '\n' + name + ", " + QString(share.name).toLower() + fleet.said(": %1", share.statistic);
    }
}

QString brief_for(BlockKind kind, const BlockFigures& figures) {
    if (has_servers(kind))
        return figures.percent("%1 busy", "utilization", false);
    if (kind == BlockKind::stock)
        return figures.briefly("level %1", "level_mean");
    if (kind == BlockKind::sink)
        return figures.output();
    if (kind == BlockKind::generator)
        return figures.briefly("%1 in a run", "created");
    return figures.count("wait_mean") ? figures.briefly("wait %1", "wait_mean")
                                      : figures.briefly("holds %1", "length_mean");
}

Annotation annotation_for(const Block& block, const BlockFigures& figures, bool grows, double finished,
                          bool overloaded) {
    constexpr double notable_wait_for_units = 0.05;
    Annotation annotation{
        .footer = footer_for(block.kind, figures, grows, finished, overloaded),
        .tooltip = joined(
            {grows ? "More arrives here than can ever be served, so the queue grows for as long as the run lasts." : "",
             tooltip_for(figures)},
            "\n"),
        .brief = grows ? "grows" : brief_for(block.kind, figures),
        .body = block.kind == BlockKind::sink ? figures.output() : QString(),
        .entered = figures.count("entered"),
        .left = figures.count(block.kind == BlockKind::generator ? "created" : "left")};
    // These count members, where their links carry whole batches.
    if (block.kind == BlockKind::batch || block.kind == BlockKind::unbatch)
        annotation.entered = annotation.left = std::nullopt;
    if (grows) {
        annotation.badge = "Overloaded";
    } else if (figures.mean("waiting_share") >= notable_wait_for_units) {
        const Table& uses = block.fields["uses"].table;
        annotation.badge = "Waits for " + (uses.size() == 1 ? qt(uses.entries[0].name).section('/', -1) : "staff");
        annotation.is_mild = true;
    }
    if (block.kind == BlockKind::stock)
        annotation.gauge = StockView{.level = figures.mean("level_mean"), .full = figures.mean("level_max")};
    if (has_servers(block.kind))
        for (const TimeShare& share : time_shares)
            if (&share != &time_shares.back() && figures.mean(share.statistic) > 0)
                annotation.bar.push_back({figures.mean(share.statistic), share.color});
    if (block.kind == BlockKind::conveyor)
        annotation.bar.push_back({figures.mean("fill"), Role::accent});
    return annotation;
}

/// How many are inside, and the busiest station. It wears the badges of its blocks.
Annotation instance_annotation(const Model& model, const std::vector<int>& blocks,
                               std::unordered_map<std::string_view, BlockFigures>& by_block,
                               const Annotations& of_blocks, double span) {
    Annotation annotation;
    double inside = 0, most = 0;
    for (const int number : blocks) {
        const Block& block = model.blocks[number];
        const BlockFigures& figures = by_block[block.name];
        const Annotation own = of_blocks.value(qt(block.name));
        inside +=
            figures.mean("length_mean") + (span > 0 ? figures.mean("occupancy") * figures.mean("duty_time") / span : 0);
        if (!own.badge.isEmpty() && !own.is_mild && annotation.badge != "Overloaded")
            annotation.badge = own.badge;
        if (figures.mean("utilization") > most) {
            most = figures.mean("utilization");
            annotation.footer = qt(block.name).section('/', -1) + ' ' + own.brief;
            annotation.tooltip = "The busiest station is " + qt(block.name) + ".\n";
            annotation.brief = own.brief;
            annotation.bar = own.bar;
        }
    }
    if (span > 0)
        annotation.body = "about " + qt(with_digits(inside, 2)) + " inside";
    annotation.brief = most > 0 ? annotation.brief : annotation.body;
    annotation.tooltip += "Double-click to go in.";
    return annotation;
}

} // namespace

Annotations annotations_for(const Answers& answers) {
    const Summary& summary = answers.summary;
    const Model& model = summary.outline().model;
    std::unordered_map<std::string_view, BlockFigures> by_block;
    for (std::size_t n = 0; n < summary.rows().size(); ++n)
        if (const Row& row = summary.rows()[n]; row.type.empty())
            by_block.try_emplace(row.block, model, summary.replications).first->second.add(row, summary.estimates[n]);

    const Nesting& nesting = summary.outline().nesting;
    std::set<std::string_view> bottlenecks(answers.bottlenecks.begin(), answers.bottlenecks.end());
    for (const auto& [family, members] : nesting.families)
        if (bottlenecks.contains(family))
            bottlenecks.insert(members.begin(), members.end());
    const std::set<std::string_view> growing(answers.growing.begin(), answers.growing.end());

    // The orders of stocks leave the model too, so a share of all who leave would then mislead.
    const auto makes_orders = [](const Block& block) { return block.fields.contains("replenishes"); };
    const double finished = std::ranges::any_of(model.blocks, makes_orders) ? no_figure : by_block[""].mean("finished");

    Annotations annotations;
    const auto annotate = [&](const std::string& name, const Block& block, bool grows) {
        Annotation& annotation = annotations[qt(name)] =
            annotation_for(block, by_block[name], grows, finished, !growing.empty());
        if (const std::string& by = block.fields["by"].text; block.kind == BlockKind::transport && !by.empty())
            add_fleet(annotation, qt(by), by_block[by]);
        if (!grows && bottlenecks.contains(name))
            std::tie(annotation.badge, annotation.is_mild) = std::pair("Bottleneck", false);
    };
    std::unordered_map<std::string_view, const Block*> blocks;
    for (const Block& block : model.blocks) {
        annotate(block.name, block, growing.contains(block.name));
        if (!nesting.families.empty())
            blocks[block.name] = &block;
    }
    for (const Record& record : model.records)
        annotations[qt(record.name)] = record_annotation(by_block[record.name]);

    const auto records =
        std::ranges::to<std::set<std::string_view>>(model.records | std::views::transform(&Record::name));
    for (const auto& [family, members] : nesting.families)
        if (records.contains(members.front()))
            annotations[qt(family)] = record_annotation(by_block[family]);
        else if (const auto first = blocks.find(members.front()); first != blocks.end())
            annotate(family, *first->second,
                     std::ranges::any_of(members, [&](const auto& one) { return growing.contains(one); }));
    const double span = by_block[""].mean("end_time") - to_units(summary.outline().warmup);
    for (const auto& [instance, contents] : nesting.instances)
        annotations[qt(instance)] = instance_annotation(model, contents.blocks, by_block, annotations, span);
    const auto remark = [&](const std::string& block, const std::string& line) {
        if (const auto found = annotations.find(qt(block)); found != annotations.end())
            found->tooltip = joined({found->tooltip, qt(line)}, "\n");
    };
    for (const OfferedLoad& load : answers.theory.loads)
        remark(load.block, "Offered load: " + load_text(load));
    for (const auto& [row, value, formula] : answers.theory.values)
        remark(row.block,
               statistic_label(row) + " in theory: " + estimate_text(row, {value}, model.unit) + " (" + formula + ')');
    return annotations;
}

} // namespace takt::ui
