#pragma once

#include "engine/state/views.hpp"

#include <span>

namespace takt::ui {

/// A stretch of model time.
struct Span {
    Tick from = 0;
    Tick to = 0;

    bool operator==(const Span&) const = default;
};

/// A queue's length, or another level, over time. Each step holds until the next; the last is the present.
struct LengthCurve {
    struct Step {
        Tick time = 0;
        double length = 0;

        bool operator==(const Step&) const = default;
    };

    /// -1 if it is not of a queue.
    int block = 0;
    std::vector<Step> steps;
    /// Of a level that the user has chosen.
    std::string name;

    bool operator==(const LengthCurve&) const = default;
};

/// The lengths of all queues in a fixed number of columns, which double in width whenever time outgrows them.
/// A column keeps its peak, so no spike is lost. The contents depend on the time alone, not on the steps that led
/// there. Other levels are read at the end of each column.
class LengthHistory {
public:
    /// `first` is what the columns cover before they first widen; `lengths` and `levels` are those at its start.
    LengthHistory(Span first, std::span<const QueueLength> lengths, const std::vector<double>& levels);

    /// The latest time that the next `record` may have.
    Tick column_end() const { return origin_ + (closed_ + 1) * width_; }
    void record(Tick now, std::span<const QueueLength> lengths, const std::vector<double>& levels);

    /// What the columns cover at their present width.
    Span covered() const { return {origin_, origin_ + columns_ * width_}; }
    /// In the model's order: those of `wanted` that are queues or, with none, the `most` that have been longest.
    std::vector<int> choose(std::span<const int> wanted, std::size_t most) const;
    LengthCurve curve(int block) const;
    LengthCurve level_curve(std::size_t level) const;
    std::size_t bytes() const { return cells_.size() * sizeof(Cell) + readings_.size() * sizeof(double); }

private:
    struct Cell {
        std::int32_t peak = 0;
        std::int32_t last = 0;
    };
    struct Queue {
        int block = 0;
        std::int64_t first = 0;
        std::int64_t peak = 0;
    };

    void widen();
    Cell& cell(std::int64_t column, std::size_t queue) { return cells_[column * queues_.size() + queue]; }

    std::int64_t columns_;
    Tick origin_;
    Tick width_;
    Tick now_;
    std::int64_t closed_ = 0;
    std::vector<Queue> queues_;
    /// Column by column: the closed ones, then the open one.
    std::vector<Cell> cells_;
    std::size_t levels_;
    /// All levels at the start, at the end of each closed column, and now.
    std::vector<double> readings_;
};

} // namespace takt::ui
