#include "engine/blocks/stock/stock.hpp"
#include "engine/model/stocks.hpp"

namespace takt::inline core {
namespace {

std::string stock_caption(const CaptionWords& words) {
    const std::string amount =
        words.has("reorder.up_to") ? "up to " + words.text("reorder.up_to") : words.text("reorder.quantity");
    if (words.has("reorder.cards")) {
        const std::string cards = words.text("reorder.cards");
        const bool is_number = cards.find_first_not_of("0123456789") == std::string::npos;
        return !is_number ? "kanban" : cards + (cards == "1" ? " kanban card" : " kanban cards");
    }
    if (words.has("reorder.every"))
        return amount + " every " + words.time("reorder.every");
    if (words.has("reorder.at"))
        return "at " + words.text("reorder.at") + ", order " + amount;
    return !amount.empty() ? "refill " + amount : "starts with " + (words.has("initial") ? words.text("initial") : "0");
}

using ShelfFigure = double(const Shelf&, const Reporter&);

template <ShelfFigure* Value>
double of_shelf(Reporter& reporter) {
    const Shelf* shelf = reporter.node<Stock>().shelf_of_type(reporter.type());
    return shelf ? Value(*shelf, reporter) : no_figure;
}

template <ShelfFigure* Value>
Figure shelf_figure(Statistic statistic, double (*level)(Reporter&) = nullptr) {
    return {.statistic = statistic,
            .value = of_shelf<Value>,
            .by_type = true,
            .level = level,
            .has_type = [](const Plan& plan, Index stock, Index type) {
                const std::vector<Index>& shelves = plan_of<StockPlan>(plan, stock).shelves;
                return type < shelves.size() && shelves[type] != none;
            }};
}

double present_level(const Shelf& shelf, const Reporter&) {
    return in_units(shelf.level());
}
double present_backlog(const Shelf& shelf, const Reporter&) {
    return in_units(shelf.backlog.value());
}
double mean_level(const Shelf& shelf, const Reporter& r) {
    return ratio(shelf.area(r.run.now), TickSum{r.span} * grains_per_unit);
}
double mean_backlog(const Shelf& shelf, const Reporter& r) {
    return ratio(shelf.backlog.area(r.run.now), TickSum{r.span} * grains_per_unit);
}
double lowest_level(const Shelf& shelf, const Reporter&) {
    return in_units(shelf.lowest());
}
double highest_level(const Shelf& shelf, const Reporter&) {
    return in_units(shelf.highest());
}
double fill_rate(const Shelf& shelf, const Reporter&) {
    return ratio(shelf.filled, shelf.asked);
}
double demand(const Shelf& shelf, const Reporter&) {
    return in_units(shelf.asked);
}
double orders_placed(const Shelf& shelf, const Reporter&) {
    return as_figure(shelf.orders);
}

/// The fill rate of several copies is that of all that was asked of them.
Figure weighed_by_demand(Figure figure) {
    static const Figure asked_for = shelf_figure<demand>({});
    figure.weight = &asked_for;
    return figure;
}

const FigureList& stock_figures() {
    using enum Quantity;
    static const FigureList figures{
        shelf_figure<mean_level>({"level_mean", "Mean level", level, 0, "What lay in stock, averaged over time."},
                                 of_shelf<present_level>),
        shelf_figure<lowest_level>({"level_min", "Lowest level", number, 0, "Once an instant had settled."}),
        shelf_figure<highest_level>({"level_max", "Highest level", number, 0, "Once an instant had settled."}),
        shelf_figure<present_level>(final_statistic),
        shelf_figure<mean_backlog>(
            {"backlog_mean", "Mean backlog", level, -1, "What waiting entities lacked, averaged over time."},
            of_shelf<present_backlog>),
        shelf_figure<demand>({"demand", "Asked for", number, 0, "The whole quantity that entities asked for."}),
        weighed_by_demand(shelf_figure<fill_rate>(
            {"fill_rate", "Fill rate", share, 1,
             "The share of the quantity asked for that was there at once, and was not handed back."})),
        shelf_figure<orders_placed>({"orders", "Orders", count, 0, "Orders that the stock placed."})};
    return figures;
}

FieldList reorder_fields() {
    using enum FieldType;
    return {
        {.key = "reorder.cards",
         .label = "Cards",
         .type = count,
         .help = "Kanban: each card stands for one quantity, and orders it again when that is used up.",
         .excludes = {"reorder.at", "reorder.up_to"},
         .reach = Reach::condition,
         .least = 1},
        {.key = "reorder.every",
         .label = "Review every",
         .type = duration,
         .help = "The position is looked at only at 0 and at each multiple of this.",
         .reach = Reach::constant},
        {.key = "reorder.at",
         .label = "Order at",
         .type = number,
         .help = "It orders when its position is this or lower: the level, plus what is on order, less what is lacked.",
         .excludes = {"reorder.cards"},
         .reach = Reach::condition},
        {.key = "reorder.quantity",
         .label = "Quantity",
         .type = number,
         .help = "An order is for as many times this as it takes.",
         .least = 0},
        {.key = "reorder.up_to",
         .label = "Up to",
         .type = number,
         .help = "An order brings the position up to this.",
         .excludes = {"reorder.cards"},
         .reach = Reach::condition,
         .least = 0},
        {.key = "reorder.lead_time",
         .label = "Lead time",
         .type = duration,
         .help = "Until an order arrives. Without one, the generator that replenishes this stock makes it.",
         .if_empty = "made in the model"}};
}

FieldList stock_fields() {
    using enum FieldType;
    FieldList fields{
        {.key = "initial",
         .label = "At the start",
         .type = number,
         .help = "The level at time 0. Without it the stock is empty, or under kanban full.",
         .initial = "20",
         .least = 0},
        {.key = "capacity",
         .label = "Capacity",
         .type = number,
         .help = "A put waits until its quantity fits. An order from outside arrives even so.",
         .reach = Reach::condition,
         .least = 0,
         .if_empty = "unlimited"},
        {.key = "by",
         .label = "Kept",
         .type = choice,
         .help = "By type, an entity takes and puts that of its own type, and the fields may read a type's attributes.",
         .choices = {{"", "As one"}, {"type", "For each type"}}}};
    fields.append_range(reorder_fields());
    const auto add_cost = [&](std::string_view key, std::string_view label, std::string_view help, Reach reach) {
        fields.push_back({.key = key,
                          .label = label,
                          .type = number,
                          .section = cost_section,
                          .help = help,
                          .reach = reach,
                          .if_empty = reach == Reach::condition ? "for a unit, such as 2 / 1 d" : ""});
    };
    add_cost("cost.hold", "Cost of holding", "For each unit in stock and time unit.", Reach::condition);
    add_cost("cost.short", "Cost of shortage", "For each unit that is lacked and time unit.", Reach::condition);
    add_cost("cost.order", "Cost per order", "For each order, whatever its size.", Reach::entity);
    add_cost("cost.each", "Cost per unit", "For each unit ordered.", Reach::entity);
    fields.push_back(notes_field());
    return fields;
}

} // namespace

Field stock_uses_field(std::string_view help) {
    return {.key = "stocks", .label = "Stocks", .type = FieldType::quantities, .help = help, .least = 0};
}

Kind describe_stock() {
    return {.id = BlockKind::stock,
            .key = "stock",
            .label = "Stock",
            .group = "Stock",
            .help = "A quantity of material that entities take and put, and that can reorder itself: an inventory, a "
                    "supermarket or a kanban loop.",
            .fields = stock_fields(),
            .caption = stock_caption,
            .figures = stock_figures,
            .makeup = make_plan<StockPlan>,
            .readings = {stock_readings.begin(), stock_readings.end()},
            .has_input = false,
            .has_output = false};
}

} // namespace takt::inline core
