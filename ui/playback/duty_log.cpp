#include "ui/playback/duty_log.hpp"

#include "engine/expression/syntax.hpp"
#include "engine/model/kinds.hpp"
#include "engine/run/preview.hpp"

#include <algorithm>

namespace takt::ui {

DutyLog::DutyLog(const Plan& plan) {
    const Model& model = outline(plan).model;
    Previewer previewer(model);
    for (int n = 0; n < std::ssize(model.blocks); ++n) {
        const Block& block = model.blocks[n];
        const std::string_view own = field_text(block, block.kind == BlockKind::facility ? "servers" : "machines");
        const std::string servers = on_duty_expression(own, block.fields["shift"].text);
        if (!has_servers(block.kind) || previewer(servers, false).form != Preview::Form::varying)
            continue;
        const Preview number = previewer(own, false);
        blocks_.push_back({n, Watch(plan, servers),
                           number.form == Preview::Form::constant ? static_cast<int>(std::min(number.mean, 1e9)) : 1});
    }
}

bool DutyLog::can_cover(Span span) const {
    return follower_ && began_ <= span.from && follower_->now() >= span.from && follower_->now() <= span.to;
}

void DutyLog::start_at(Simulation simulation) {
    follower_ = std::move(simulation);
    began_ = follower_->now();
    for (Rostered& each : blocks_)
        each.changes.clear();
    read();
}

void DutyLog::read() {
    for (Rostered& each : blocks_)
        if (const auto count = static_cast<int>(std::clamp(each.servers.value(*follower_), 0.0, 1e9));
            each.changes.empty() || each.changes.back().second != count)
            each.changes.emplace_back(follower_->now(), count);
}

std::vector<OffShift> DutyLog::off_shift_within(Span span, int most_servers) {
    while (!follower_->finished() && follower_->next_instant() <= span.to) {
        replay_until(*follower_, follower_->next_instant());
        read();
    }
    std::vector<OffShift> found;
    for (auto& [block, servers, fewest_rows, changes] : blocks_) {
        const auto later = std::ranges::upper_bound(changes, span.from, {}, &std::pair<Tick, int>::first);
        changes.erase(changes.begin(), later == changes.begin() ? later : later - 1);
        const int most = std::clamp(std::ranges::max(changes, {}, &std::pair<Tick, int>::second).second,
                                    std::min(fewest_rows, most_servers), most_servers);
        for (std::size_t n = 0; n < changes.size(); ++n) {
            const Span held{std::max(changes[n].first, span.from),
                            n + 1 < changes.size() ? changes[n + 1].first : span.to};
            for (int server = changes[n].second; server < most && held.to > held.from; ++server)
                found.push_back({block, server, held});
        }
    }
    began_ = std::max(began_, span.from);
    return found;
}

} // namespace takt::ui
