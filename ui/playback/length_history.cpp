#include "ui/playback/length_history.hpp"

#include <algorithm>
#include <bit>

namespace takt::ui {

namespace {

/// Every checkpoint holds a history, so a model of many queues gets fewer columns.
std::int64_t columns_for(std::size_t queues) {
    constexpr std::size_t cells = 1 << 16;
    return std::clamp<std::int64_t>(std::bit_floor(cells / (queues + 1)), 64, 1024);
}

} // namespace

LengthHistory::LengthHistory(Span first, std::span<const QueueLength> lengths, const std::vector<double>& levels)
    : columns_(columns_for(lengths.size())), origin_(first.from),
      width_(std::max<Tick>(1, (first.to - first.from + columns_ - 1) / columns_)), now_(first.from),
      levels_(levels.size()), readings_(levels) {
    readings_.insert(readings_.end(), levels.begin(), levels.end());
    for (const QueueLength& length : lengths) {
        queues_.push_back({length.block, length.now, length.now});
        cells_.push_back({0, static_cast<std::int32_t>(length.now)});
    }
}

void LengthHistory::record(Tick now, std::span<const QueueLength> lengths, const std::vector<double>& levels) {
    now_ = now;
    std::ranges::copy_backward(levels, readings_.end());
    for (std::size_t queue = 0; queue < queues_.size(); ++queue) {
        const std::int64_t peak = std::max(lengths[queue].peak, lengths[queue].now);
        Cell& open = cell(closed_, queue);
        open = {std::max(open.peak, static_cast<std::int32_t>(peak)), static_cast<std::int32_t>(lengths[queue].now)};
        queues_[queue].peak = std::max(queues_[queue].peak, peak);
    }
    if (now < column_end())
        return;
    ++closed_;
    readings_.insert(readings_.end(), levels.begin(), levels.end());
    for (const QueueLength& length : lengths)
        cells_.push_back({static_cast<std::int32_t>(length.now), static_cast<std::int32_t>(length.now)});
    if (closed_ == columns_ + 2)
        widen();
}

void LengthHistory::widen() {
    const std::int64_t open = closed_;
    closed_ /= 2;
    width_ *= 2;
    for (std::int64_t column = 0; column <= closed_; ++column) {
        for (std::size_t queue = 0; queue < queues_.size(); ++queue) {
            const Cell left = cell(2 * column, queue);
            const Cell right = cell(std::min(2 * column + 1, open), queue);
            cell(column, queue) = {std::max(left.peak, right.peak), right.last};
        }
        for (std::size_t level = 0; level < levels_; ++level)
            readings_[(column + 1) * levels_ + level] =
                readings_[(std::min(2 * column + 1, open) + 1) * levels_ + level];
    }
    cells_.resize((closed_ + 1) * queues_.size());
    readings_.resize((closed_ + 2) * levels_);
}

std::vector<int> LengthHistory::choose(std::span<const int> wanted, std::size_t most) const {
    std::vector<Queue> chosen;
    std::ranges::copy_if(queues_, std::back_inserter(chosen),
                         [&](const Queue& queue) { return std::ranges::find(wanted, queue.block) != wanted.end(); });
    if (chosen.empty())
        chosen = queues_;
    std::ranges::sort(chosen, {}, [](const Queue& queue) { return std::pair(-queue.peak, queue.block); });
    std::vector<int> blocks(std::min(most, chosen.size()));
    for (std::size_t n = 0; n < blocks.size(); ++n)
        blocks[n] = chosen[n].block;
    std::ranges::sort(blocks);
    return blocks;
}

LengthCurve LengthHistory::curve(int block) const {
    const std::size_t queue = std::ranges::lower_bound(queues_, block, {}, &Queue::block) - queues_.begin();
    LengthCurve curve{block, {{origin_, static_cast<double>(queues_[queue].first)}}};
    for (std::int64_t column = 0; column <= closed_; ++column) {
        const double peak = cells_[column * queues_.size() + queue].peak;
        const double last = cells_[column * queues_.size() + queue].last;
        const Tick begin = origin_ + column * width_;
        const Tick end = std::min(begin + width_, now_);
        if (peak > std::max(last, curve.steps.back().length))
            curve.steps.push_back({begin + (end - begin) / 2, peak});
        if (last != curve.steps.back().length || column == closed_)
            curve.steps.push_back({end, last});
    }
    return curve;
}

LengthCurve LengthHistory::level_curve(std::size_t level) const {
    LengthCurve curve{-1, {{origin_, readings_[level]}}};
    for (std::int64_t column = 0; column <= closed_; ++column)
        if (const double value = readings_[(column + 1) * levels_ + level];
            value != curve.steps.back().length || column == closed_)
            curve.steps.push_back({std::min(origin_ + (column + 1) * width_, now_), value});
    return curve;
}

} // namespace takt::ui
