#include "engine/blocks/stock/stock.hpp"

#include "engine/model/stocks.hpp"

#include <fmt/format.h>

#include <ranges>

namespace takt::inline core {

Amount read_amount(Run& run, const Formula& formula, const InHand& hand) {
    const double value = read_number(run, formula, hand);
    if (value < 0 || value > limits::stock)
        refuse_value(run, formula, hand.entity,
                     fmt::format("a quantity must lie from 0 to {}, but is {:g}", limits::stock, value));
    return std::llround(value * grains_per_unit);
}

void Stock::begin(Run& run) {
    const StockPlan& own = own_plan();
    specimen_ = run.entities.add().index;
    for (Index bin = 0; bin < bins_.size(); ++bin) {
        read_terms(run, bin);
        // Kanban starts with every card on a full container.
        const Amount initial = own.initial ? amount_for(run, bin, own.initial)
                               : own.cards ? bins_[bin].at + amount_for(run, bin, own.quantity)
                                           : 0;
        const double room = own.room ? read_number(run, own.room, specimen(run, bin, own.room)) : limits::stock;
        bins_[bin].room = room >= limits::stock ? unlimited : amount_for(run, bin, own.room);
        change(run, bin, initial, 0, 0);
        usual_ += in_units(bins_[bin].usual = std::max(bins_[bin].usual, bins_[bin].at));
        room_ += bins_[bin].room == unlimited ? std::numeric_limits<double>::infinity() : in_units(bins_[bin].room);
    }
    if (own.every)
        run.timers.set_in_background(Timer::stoppage, index, own.every.ticks);
}

bool Stock::follow(Run& run) {
    for (Index bin = 0; bin < bins_.size() && specimen_ != none; ++bin) {
        read_terms(run, bin);
        note_if_low(run, bin);
    }
    return false;
}

void Stock::read_terms(Run& run, Index n) {
    read_reorder_point(run, n);
    Bin& bin = bins_[n];
    const double hold = price_for(run, n, own_plan().hold);
    const double shortage = price_for(run, n, own_plan().shortage);
    if (hold == bin.hold && shortage == bin.shortage)
        return;
    charge_for_time(run, bin, -bin.shelf.level(), -bin.shelf.backlog.value());
    bin.hold = hold;
    bin.shortage = shortage;
    charge_for_time(run, bin, bin.shelf.level(), bin.shelf.backlog.value());
}

const Entity* Stock::specimen(Run& run, Index bin, const Formula& formula) {
    if (!formula.usage().entity)
        return nullptr;
    Entity& entity = run.entities[specimen_];
    entity.type = own_plan().types[bin];
    entity.priority = 0;
    // An attribute that is not needed must not use up a draw.
    const std::vector<Assignment>& properties = run.plan->types[entity.type].properties;
    boost::container::small_vector<const Formula*, 4> readers{&formula};
    boost::container::small_vector<const Assignment*, 4> needed;
    for (const Assignment& property : properties | std::views::reverse) {
        const auto reads_it = [&](auto* reader) {
            return std::ranges::contains(reader->usage().readings, property.target);
        };
        if (std::ranges::any_of(readers, reads_it))
            readers.push_back(&needed.emplace_back(&property)->value);
    }
    for (const Assignment* property : needed | std::views::reverse)
        (property->target.source == Source::priority ? entity.priority
                                                     : run.entities.slot(entity, property->target.index)) =
            read_value(run, property->value, entity);
    return &entity;
}

Amount Stock::amount_for(Run& run, Index bin, const Formula& formula) {
    return read_amount(run, formula, specimen(run, bin, formula));
}

double Stock::price_for(Run& run, Index bin, const Formula& formula) {
    return formula ? read_price(run, formula, specimen(run, bin, formula)) : 0;
}

Index Stock::bin_of(const Run& run, const Entity& entity) const {
    const StockPlan& own = own_plan();
    if (!own.by_type)
        return 0;
    if (entity.type < own.shelves.size() && own.shelves[entity.type] != none)
        return own.shelves[entity.type];
    run.fault(
        entity.node,
        entity.type == 0
            ? fmt::format(R"("{}" is kept by type, but {} has no type)", run.plan->name_of(index),
                          run.entity_text(entity))
            : fmt::format(R"("{}" does not keep the type "{}". Declare it, with each attribute that the stock reads.)",
                          run.plan->name_of(index), run.plan->outline.type_names[entity.type]));
}

void Stock::change(Run& run, Index n, Amount level, Amount backlog, Amount on_order) {
    Bin& bin = bins_[n];
    for (Shelf* shelf : {&bin.shelf, &total_}) {
        shelf->add(level, run.now);
        shelf->backlog.add(backlog, run.now);
        shelf->on_order += on_order;
    }
    if (std::max({total_.level(), total_.backlog.value(), total_.on_order}) > largest_amount)
        run.fault(index, fmt::format("it holds, lacks or has ordered more than {}", limits::stock));
    bin.usual = std::max(bin.usual, bin.shelf.level());
    charge_for_time(run, bin, level, backlog);
    note_if_low(run, n);
    run.tell(plan->on_enter);
    if (level < 0 && bin.room < unlimited)
        for (const Index putter : own_plan().putters)
            tell_of_room(run, run.nodes[putter]);
}

void Stock::charge_for_time(Run& run, const Bin& bin, Amount level, Amount backlog) {
    if (plan->payer == none)
        return;
    Account& account = run.accounts[plan->payer];
    account[Cause::hold].add_rate(bin.hold * in_units(level), level, run.now - run.measured_from);
    account[Cause::shortage].add_rate(bin.shortage * in_units(backlog), backlog, run.now - run.measured_from);
}

/// While any lack something the shelf is empty, so nobody is overtaken.
void Stock::ask(Run& run, const Entity& entity, Amount amount) {
    const Index bin = bin_of(run, entity);
    const Amount there = std::min(amount, bins_[bin].shelf.level());
    demands_.insert({entity.index, {bin, ++tickets_, run.now, amount, amount - there, there}});
    if (there < amount)
        line_.emplace(std::pair(bin, tickets_), entity.index);
    bins_[bin].shelf.asked += amount;
    total_.asked += amount;
    count_as_filled(bin, there);
    change(run, bin, -there, amount - there, 0);
}

void Stock::take_back(Run& run, const Entity& entity) {
    const Demand demand = demands_.at(entity.index);
    demands_.erase(entity.index);
    line_.erase({demand.bin, demand.ticket});
    if (demand.ticket > tickets_in_warmup_)
        count_as_filled(demand.bin, -demand.prompt);
    change(run, demand.bin, 0, -demand.lacking, 0);
    receive(run, demand.bin, demand.wanted - demand.lacking, 0);
}

void Stock::receive(Run& run, Index bin, Amount amount, Amount was_on_order) {
    Amount left_over = amount;
    for (Amount lacked = bins_[bin].shelf.backlog.value(); left_over > 0 && lacked > 0;) {
        const auto first = line_.lower_bound({bin, 0});
        Entity& entity = run.entities[first->second];
        Demand& demand = demands_.at(entity.index);
        const Amount given = std::min(left_over, demand.lacking);
        demand.lacking -= given;
        left_over -= given;
        lacked -= given;
        if (demand.since == run.now) {
            demand.prompt += given;
            count_as_filled(bin, given);
        }
        if (demand.lacking == 0) {
            line_.erase(first);
            run.nodes[entity.node].on_supplied(run, entity);
        }
    }
    change(run, bin, left_over, left_over - amount, -was_on_order);
}

bool Stock::has_room_for(const Run& run, const Entity& entity, Amount amount) const {
    const Bin& bin = bins_[bin_of(run, entity)];
    return amount == 0 || bin.shelf.level() + amount <= bin.room;
}

void Stock::put(Run& run, const Entity& entity, Amount amount) {
    const Index bin = bin_of(run, entity);
    Amount ordered = 0;
    for (const Index e : run.batches.with_contents(run.entities, entity)) {
        const OrderMark mark = order_of(run, run.entities[e]);
        if (run.entities[e].is_batch() || mark.stock != index || orders_[mark.number].bin != bin)
            continue;
        const Amount part = std::min(amount - ordered, orders_[mark.number].outstanding);
        orders_[mark.number].outstanding -= part;
        ordered += part;
    }
    receive(run, bin, amount, ordered);
}

std::string Stock::lack_text(const Run& run, const Entity& entity) const {
    const Demand& demand = demands_.at(entity.index);
    const Shelf& shelf = bins_[demand.bin].shelf;
    std::vector<std::string> notes;
    if (const auto ahead = std::distance(line_.lower_bound({demand.bin, 0}), line_.find({demand.bin, demand.ticket})))
        notes.push_back(fmt::format("{} {} ahead of it", ahead, ahead == 1 ? "is" : "are"));
    notes.push_back(shelf.on_order == 0 ? "nothing is on order"
                                        : fmt::format("{:g} {}", in_units(shelf.on_order),
                                                      own_plan().lead_time ? "on order" : "being made"));
    Tick next = never;
    for (const Delivery& delivery : deliveries_)
        next = delivery.bin == demand.bin ? std::min(next, delivery.time) : next;
    if (next < never)
        notes.push_back(
            fmt::format("the next delivery at {:.6g} {}", to_units(next), symbol(run.plan->outline.model.unit)));
    return fmt::format("{:g}{} from {} ({})", in_units(demand.lacking),
                       demand.lacking < demand.wanted ? fmt::format(" of {:g}", in_units(demand.wanted)) : "",
                       run.plan->name_of(index), fmt::join(notes, "; "));
}

const Shelf* Stock::shelf_of_type(Index type) const {
    const std::vector<Index>& shelves = own_plan().shelves;
    return type == 0 ? &total_ : type < shelves.size() && shelves[type] != none ? &bins_[shelves[type]].shelf : nullptr;
}

double Stock::read(Index member) const {
    const auto [what, type] = stock_reading(member);
    const Shelf* shelf = shelf_of_type(what == StockReading::total ? 0 : type);
    return !shelf ? 0 : in_units(what == StockReading::position ? shelf->position() : shelf->level());
}

void Stock::show(const Run&, BlockView& view, std::size_t most) const {
    const auto view_of = [](const Shelf& shelf, Index type) {
        return StockView{.type = static_cast<int>(type),
                         .level = in_units(shelf.level()),
                         .on_order = in_units(shelf.on_order),
                         .backlog = in_units(shelf.backlog.value())};
    };
    view.stock.push_back(view_of(total_, 0));
    view.stock[0].full = std::isinf(room_) ? std::max(usual_, in_units(total_.highest())) : room_;
    if (!own_plan().by_type && own_plan().reorders_stock() && specimen_ != none)
        view.stock[0].reorder_at = in_units(bins_[0].at);
    for (Index n = 0; own_plan().by_type && specimen_ != none && n < std::min(bins_.size(), most); ++n) {
        const Bin& bin = bins_[n];
        StockView& one = view.stock.emplace_back(view_of(bin.shelf, own_plan().types[n]));
        one.full = in_units(bin.room < unlimited ? bin.room : bin.usual);
        if (own_plan().reorders_stock())
            one.reorder_at = in_units(bin.at);
    }
}

void Stock::clear_own_statistics(Tick now) {
    for (Bin& bin : bins_)
        bin.shelf.clear_statistics(now);
    total_.clear_statistics(now);
    tickets_in_warmup_ = tickets_;
}

std::size_t Stock::further_bytes() const {
    constexpr std::size_t per_map_entry = 56;
    return bytes_of(bins_) + demands_.bucket_count() * sizeof(Demand) + line_.size() * per_map_entry +
           bytes_of(low_bins_) + bytes_of(deliveries_) + bytes_of(orders_) + bytes_of(free_orders_);
}

} // namespace takt::inline core
