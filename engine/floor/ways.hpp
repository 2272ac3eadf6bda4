#pragma once

#include "engine/model/model.hpp"

#include <limits>
#include <mutex>
#include <optional>

namespace takt {

/// Distances as a table gives them.
struct GivenDistance {
    int from = 0;
    int to = 0;
    double metres = 0;
};
struct DistanceTable {
    std::vector<std::string> places;
    std::vector<GivenDistance> cells;
};

/// The places of a floor, by number, and the shortest ways between them. Threads may share it.
class Ways {
public:
    static constexpr int nowhere = -1;
    static constexpr double endless = std::numeric_limits<double>::infinity();

    /// A path to a place that does not exist is left out.
    explicit Ways(const Floor& floor, const std::optional<DistanceTable>& table = {});

    int size() const { return static_cast<int>(names_.size()); }
    /// `nowhere` if there is no such place.
    int find(std::string_view name) const;
    const std::string& name(int place) const { return names_[place]; }
    const std::vector<std::string>& names() const { return names_; }
    /// Nothing for a place that only the table of distances has.
    const std::optional<Position>& position(int place) const { return positions_[place]; }

    /// Where entities enter the block, or `nowhere`.
    int place_of(const Block& block) const;
    /// Where they leave it: the same, but for a conveyor that is drawn as a line.
    int exit_of(const Block& block) const;

    /// In metres; `endless` if there is no way.
    double distance(int from, int to) const;
    /// The places passed, with both ends. Empty if there is no way.
    std::vector<int> way(int from, int to) const;
    /// The message for a way that is needed and does not exist.
    std::string no_way(int from, int to) const;

private:
    enum class By : std::uint8_t { straight_lines, paths, table };
    struct Leg {
        int from = 0;
        double metres = 0;
    };
    /// All the ways to one place. They are worked out when first asked for, as few places are ever a goal.
    struct Approach {
        std::once_flag known;
        std::vector<double> metres;
        std::vector<int> next;
    };

    int add(const std::string& name, std::optional<Position> at);
    const Approach& approach(int to) const;
    void search(int to, Approach& found) const;

    By by_ = By::straight_lines;
    std::vector<std::string> names_;
    std::vector<std::optional<Position>> positions_;
    std::map<std::string, int, std::less<>> numbers_;
    /// By the place of a line's name, that of its end.
    std::map<std::string, int, std::less<>> line_ends_;
    /// By the place at which they end.
    std::vector<std::vector<Leg>> legs_;
    double longest_leg_ = 0;
    /// Half the mean leg, and never 0.
    double band_metres_ = 1e-9;
    mutable std::vector<Approach> approaches_;
};

/// Whether one of these lines is such a message about this place.
bool tells_of_no_way(std::string_view messages, std::string_view place);

} // namespace takt
