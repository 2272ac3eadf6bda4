#pragma once

#include "engine/model/model.hpp"

// In a Model, a stock is a block that has neither input nor output. So it is named, placed, set and copied like any
// other.
namespace takt {

inline bool is_stock(const Block& block) {
    return block.kind == BlockKind::stock;
}
inline bool is_kept_by_type(const Block& block) {
    return is_stock(block) && block.fields["by"].text == "type";
}

/// The file lists them apart from the blocks, so this is the order in which a model is read back.
void put_stocks_last(Model& model);

/// A block that takes from a stock, puts into it or makes its orders, by their numbers.
struct StockTie {
    enum class Role : std::uint8_t { takes, puts, replenishes };

    std::size_t block;
    std::size_t stock;
    Role role;
};
std::vector<StockTie> stock_ties(const Model& model);

/// What an expression can read of a stock. Its number among a block's readings also tells the type, with 0 for all.
enum class StockReading : std::uint32_t { level, position, total };
inline constexpr std::array<std::string_view, 3> stock_readings{"level", "position", "total"};

inline std::uint32_t with_stock_type(std::uint32_t member, std::uint32_t type) {
    return member + type * static_cast<std::uint32_t>(stock_readings.size());
}
inline std::pair<StockReading, std::uint32_t> stock_reading(std::uint32_t member) {
    return {static_cast<StockReading>(member % stock_readings.size()), member / stock_readings.size()};
}

} // namespace takt
