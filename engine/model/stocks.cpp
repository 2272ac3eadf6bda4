#include "engine/model/stocks.hpp"

#include <algorithm>
#include <functional>
#include <unordered_map>

namespace takt {

void put_stocks_last(Model& model) {
    if (!std::ranges::is_partitioned(model.blocks, std::not_fn(is_stock)))
        std::ranges::stable_partition(model.blocks, std::not_fn(is_stock));
}

std::vector<StockTie> stock_ties(const Model& model) {
    std::unordered_map<std::string_view, std::size_t> stocks;
    for (std::size_t n = 0; n < model.blocks.size(); ++n)
        if (is_stock(model.blocks[n]))
            stocks.emplace(model.blocks[n].name, n);
    std::vector<StockTie> ties;
    for (std::size_t n = 0; n < model.blocks.size() && !stocks.empty(); ++n) {
        const Block& block = model.blocks[n];
        const auto tie = [&](const std::string& name, StockTie::Role role) {
            if (const auto stock = stocks.find(name); stock != stocks.end())
                ties.push_back({n, stock->second, role});
        };
        for (const Entry& use : block.fields["stocks"].table)
            tie(use.name, block.kind == BlockKind::take ? StockTie::Role::takes : StockTie::Role::puts);
        tie(block.fields["replenishes"].text, StockTie::Role::replenishes);
    }
    return ties;
}

} // namespace takt
