#include "tests/engine/random_stocks.hpp"

#include "engine/model/kinds.hpp"
#include "engine/model/stocks.hpp"
#include "engine/random/stream.hpp"

#include <fmt/format.h>

namespace takt::test {
namespace {

class Stocker {
public:
    Stocker(Model model, std::uint64_t seed) : model_(std::move(model)), stream_(seed) {}

    Model stocked() && {
        for (Block& block : model_.blocks) {
            if (one_in(3))
                block.fields.set(any({"cost.each", "cost.stay"}), any({"1", "0.25", "integer(1, 3)"}));
            if (has_servers(block.kind) && one_in(3))
                block.fields.set("cost.duty", any({"2", "Crew"}));
        }
        std::vector<std::size_t> links;
        for (std::size_t n = 0; n < model_.links.size(); ++n)
            if (model_.links[n].on == LinkRole::ordinary && model_.block(model_.links[n].to)->kind != BlockKind::join)
                links.push_back(n);
        add(BlockKind::sink, "Lost");
        for (const char* stock : {"Steel", "Paint"})
            add_stock(stock);
        for (int n = 0; n < 4; ++n)
            insert(links[stream_() % links.size()], n % 2 == 0 ? BlockKind::take : BlockKind::put);
        put_stocks_last(model_);
        return std::move(model_);
    }

private:
    bool one_in(int count) { return stream_() % count == 0; }
    std::string any(const std::vector<std::string>& choices) { return choices[stream_() % choices.size()]; }

    void add(BlockKind kind, const std::string& name, Table fields = {}) {
        std::erase_if(fields.entries, [](const Entry& field) { return field.value.empty(); });
        model_.blocks.push_back({name, kind, std::move(fields)});
    }

    void add_stock(const std::string& name) {
        Table fields{{"initial", any({"0", "2", "4"})},
                     {"capacity", any({"", "", "6"})},
                     {"by", any({"", "type"})},
                     {"cost.hold", any({"1", "Crew"})},
                     {"cost.short", "2"},
                     {"cost.each", "1"}};
        if (!one_in(4)) {
            fields.set("reorder.at", any({"0", "2", "Crew"}));
            fields.set(any({"reorder.quantity", "reorder.up_to"}), any({"3", "4.5"}));
            fields.set("reorder.every", any({"", "", "4"}));
            fields.set("reorder.lead_time", any({"", "", "0", "2", "exponential(3)"}));
        }
        add(BlockKind::stock, name, fields);
        if (!fields.contains("reorder.at") || fields.contains("reorder.lead_time"))
            return;
        add(BlockKind::generator, name + " orders", {{"replenishes", name}});
        Table uses;
        if (one_in(2))
            uses.set("Staff", 1);
        add(BlockKind::machine_group, name + " works",
            {{"time", any({"1", "exponential(1)"})}, {"routing", "random"}, {"uses", uses}});
        add(BlockKind::put, name + " store", {{"stocks", Table{{name, any({"1.5", "3"})}}}});
        model_.links.push_back({name + " orders", name + " works"});
        model_.links.push_back({.from = name + " works", .to = name + " store", .weight = "4"});
        model_.links.push_back({name + " works", "Lost"});
        model_.links.push_back({name + " store", "Lost"});
    }

    void insert(std::size_t link, BlockKind kind) {
        const std::string name = fmt::format("S{}", model_.blocks.size());
        Table uses{{any({"Steel", "Paint"}), any({"1", "1", "0.5", "3"})}};
        if (one_in(3))
            uses.set("Paint", "1");
        Table fields{{"stocks", uses}};
        // One that holds units may not leave the model.
        const bool may_give_up = !std::ranges::contains(model_.blocks, BlockKind::seize, &Block::kind);
        if (kind == BlockKind::take) {
            fields.set("capacity", any({"", "", "2"}));
            fields.set("patience", may_give_up ? any({"", "0", "2", "exponential(2)"}) : "");
        }
        model_.links.push_back({.from = name, .to = std::exchange(model_.links[link].to, name)});
        if (fields.contains("patience"))
            model_.links.push_back({.from = name, .to = "Lost", .on = LinkRole::timeout});
        add(kind, name, fields);
    }

    Model model_;
    Stream stream_;
};

} // namespace

Model with_random_stocks(Model model, std::uint64_t seed) {
    return Stocker(std::move(model), seed).stocked();
}

} // namespace takt::test
