// Makes a shop of a workbook's sheets: routings, and perhaps products, machines and a matrix of changeovers.
#include "engine/data/catalogue.hpp"
#include "engine/data/text.hpp"
#include "engine/edit/data_tables.hpp"
#include "engine/edit/layout.hpp"
#include "engine/edit/tidy.hpp"
#include "engine/import/import.hpp"
#include "engine/import/paths.hpp"
#include "engine/plan/compile.hpp"
#include "engine/run/preview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace takt {
namespace {

using Synonyms = std::initializer_list<std::string_view>;
/// That of the busiest machine group, at the rate of orders with which the shop begins.
constexpr double first_load = 0.85;

/// The column whose header has the earliest of these words, and which is not yet taken.
const Column* column_about(const DataSheet& sheet, Synonyms words, const std::vector<const Column*>& taken = {}) {
    for (const bool whole : {true, false})
        for (const std::string_view word : words)
            for (const Column& column : sheet.columns)
                if (const std::string own = header_words(column.name), wanted = fmt::format(" {} ", word);
                    (whole ? own == wanted : own.contains(wanted)) && !std::ranges::contains(taken, &column))
                    return &column;
    return nullptr;
}

Names keys_of(const Column& column) {
    Names keys;
    for (std::size_t row = 0; row < column.size(); ++row)
        keys.insert(folded(column[row]));
    return keys;
}

/// The headers that play the roles of a table of steps; nothing if the sheet is not one.
std::optional<Table> roles_in(const DataSheet& sheet) {
    // A log has dates, or says to which order each step belongs.
    if (std::ranges::contains(sheet.columns, Series::Form::date, form_of))
        return std::nullopt;
    std::vector<const Column*> taken;
    Table roles;
    const auto take = [&](const char* role, Synonyms words, bool is_numeric = false) {
        const Column* column = column_about(sheet, words, taken);
        if (!column || (is_numeric && form_of(*column) != Series::Form::number))
            return false;
        taken.push_back(column);
        roles.set(role, column->is_called(role) ? "" : column->name);
        return true;
    };
    const bool has_times = take("time", {"time", "run time", "cycle time", "processing time", "work time", "duration",
                                         "run", "cycle", "minutes", "hours", "seconds"});
    if (!take("type", {"type", "product", "part", "item", "article", "material", "sku", "route", "routing"}) ||
        !take("at", {"at", "machine", "work center", "work centre", "workcenter", "workstation", "station", "machines",
                     "resource", "tool group"}) ||
        !has_times)
        return std::nullopt;
    take("step", {"step", "seq", "sequence", "op", "operation", "position", "no"}, true);
    if (column_about(sheet, {"order", "job", "case"}, taken))
        return std::nullopt;
    take("notes", {"notes", "description", "operation", "comment", "remarks", "name"});
    return roles;
}

struct FoundSheet {
    std::string name;
    std::shared_ptr<const DataSheet> sheet;
};

std::vector<FoundSheet> sheets_in(const std::filesystem::path& file) {
    std::vector<std::string> names = read_sheet_names(file);
    names.resize(std::clamp<std::size_t>(names.size(), 1, 20));
    std::vector<FoundSheet> sheets;
    for (const std::string& name : names) {
        try {
            Table options;
            options.set("sheet", name);
            sheets.push_back({name, load_table_sheet(file, options)});
        } catch (const InputError&) {
            continue; // such as an empty sheet
        }
    }
    return sheets;
}

class ShopBuilder {
public:
    ShopBuilder(const std::filesystem::path& file, const std::filesystem::path& folder)
        : file_(file), unused_(sheets_in(file)) {
        model_.folder = folder;
        model_.name = file.stem().string();
    }

    Imported build() && {
        link_routings();
        link_products();
        const Catalogue catalogue(model_);
        if (!catalogue.problems().empty())
            throw InputError(catalogue.problems().front().text());
        add_blocks(catalogue);
        count_machines();
        link_changeovers(catalogue);
        add_orders(catalogue);
        for (const FoundSheet& sheet : unused_)
            imported_.notes.push_back(fmt::format("The sheet {} is not used.", excerpt(sheet.name)));
        for (const Problem& problem : compile(model_).problems)
            imported_.warnings.push_back(problem.text());
        tidy(model_);
        return std::move(imported_);
    }

private:
    std::optional<FoundSheet> take_sheet(const auto& is_it) {
        const auto found = std::ranges::find_if(unused_, [&](const FoundSheet& one) { return is_it(*one.sheet); });
        if (found == unused_.end())
            return std::nullopt;
        FoundSheet sheet = *found;
        unused_.erase(found);
        return sheet;
    }

    std::string link(const char* name, const FoundSheet& found, Table options = {}) {
        options.set("sheet", found.name);
        model_.tables.push_back({.name = name, .file = path_from(model_.folder, file_), .options = std::move(options)});
        return name;
    }

    void link_routings() {
        const auto found = take_sheet([](const DataSheet& sheet) { return roles_in(sheet).has_value(); });
        if (!found)
            throw InputError(file_.filename().string() +
                             " has no sheet with a product, a machine and a time for each step.");
        const Table roles = *roles_in(*found->sheet);
        model_.routes_from = link("Routings", *found, roles);
        products_ = keys_of(found->sheet->column(roles.contains("type") ? roles["type"].text : "type"));
        std::string note = fmt::format("Routes: {} rows of {}.", found->sheet->rows(), found->sheet->source);
        for (const auto& [role, header] : roles)
            note += fmt::format(R"( {} is read as "{}".)", excerpt(header.text), role);
        imported_.notes.push_back(note);
    }

    bool is_changeover_matrix(const DataSheet& sheet) const {
        return sheet.columns.size() > 2 && keys_of(sheet.columns[0]).contains(folded(sheet.columns[1].header));
    }

    void link_products() {
        const auto found = take_sheet([&](const DataSheet& sheet) {
            const Column* routes = column_about(sheet, {"route"});
            const auto is_routed = [&](const std::string& key) { return products_.contains(key); };
            return !is_changeover_matrix(sheet) && keys_of(sheet.columns[0]).size() == sheet.rows() &&
                   (std::ranges::any_of(keys_of(sheet.columns[0]), is_routed) ||
                    (routes && std::ranges::any_of(keys_of(*routes), is_routed)));
        });
        if (!found)
            return;
        model_.types_from = link("Products", *found);
        const Column* share =
            column_about(*found->sheet, {"share", "mix", "demand", "volume", "forecast", "orders", "quantity", "qty"},
                         {found->sheet->columns.data()});
        mix_ = share && form_of(*share) == Series::Form::number ? share->name : "";
        imported_.notes.push_back(fmt::format("Products: {} rows of {}.", found->sheet->rows(), found->sheet->source));
    }

    /// A place without times is a sink if routes only end there, and else a delay.
    void add_blocks(const Catalogue& catalogue) {
        std::map<std::string, std::size_t> numbers;
        for (const EntityType& type : catalogue.types()) {
            for (const RouteStep& step : type.route) {
                for_each_alternative(step, [&](const auto& one) {
                    const auto [known, is_new] = numbers.try_emplace(folded(one.at), model_.blocks.size());
                    if (is_new)
                        model_.blocks.push_back({one.at, BlockKind::sink});
                    BlockKind& kind = model_.blocks[known->second].kind;
                    if (!one.time.empty())
                        kind = BlockKind::machine_group;
                    else if (kind == BlockKind::sink && &step != &type.route.back())
                        kind = BlockKind::delay;
                });
            }
        }
        if (!std::ranges::contains(model_.blocks, BlockKind::sink, &Block::kind)) {
            model_.blocks.push_back({fresh_name(names_in(model_), "Shipped"), BlockKind::sink});
            model_.tables.front().options.set("end_at", model_.blocks.back().name);
        }
    }

    auto groups() {
        return model_.blocks |
               std::views::filter([](const Block& one) { return one.kind == BlockKind::machine_group; });
    }

    void count_machines() {
        const auto counts_in = [](const DataSheet& sheet) {
            return column_about(sheet, {"count", "number", "machines", "quantity", "qty", "units", "capacity"},
                                {sheet.columns.data()});
        };
        const auto found = take_sheet([&](const DataSheet& sheet) {
            const Names keys = keys_of(sheet.columns[0]);
            return counts_in(sheet) &&
                   std::ranges::any_of(groups(), [&](const Block& group) { return keys.contains(folded(group.name)); });
        });
        const auto count = std::ranges::distance(groups());
        if (!found)
            return imported_.notes.push_back(fmt::format("Machines: {} groups, each of one machine for now.", count));
        const DataSheet& sheet = *found->sheet;
        const Series counts = read_series(sheet, *counts_in(sheet), Series::Form::number, {});
        counts.require_clean();
        for (Block& group : groups())
            for (std::size_t row = 0; row < sheet.rows(); ++row)
                if (folded(sheet.columns[0][row]) == folded(group.name) && !(*counts.column)[row].empty())
                    group.fields.set("machines", counts.values[row]);
        imported_.notes.push_back(
            fmt::format("Machines: {} groups, with their numbers copied from {}.", count, sheet.source));
    }

    void link_changeovers(const Catalogue& catalogue) {
        const auto found = take_sheet([&](const DataSheet& sheet) {
            return is_changeover_matrix(sheet) && std::ranges::any_of(catalogue.types(), [&](const EntityType& type) {
                       return sheet.columns[1].is_called(type.name);
                   });
        });
        if (!found)
            return;
        const std::string name = link("Changeover", *found);
        const TableContents contents(model_, model_.tables.back());
        Previewer previewer(model_);
        for (const Column& column : found->sheet->columns | std::views::drop(1)) {
            const ColumnValues cells(contents, column);
            for (std::size_t row = 0; row < column.size(); ++row)
                mean_setup_ += cells.number(row) ? *cells.number(row) : previewer(cells.value(row), true, 50).mean;
        }
        mean_setup_ /= static_cast<double>(found->sheet->rows() * (found->sheet->columns.size() - 1));
        for (Block& group : groups())
            group.fields.set("setup", name + "(last_type, type)");
        imported_.notes.push_back(
            fmt::format("Changeovers: {}, from row to column, at every machine.", found->sheet->source));
    }

    /// The work that an order brings to one machine of the busiest group, were it shared evenly among alternatives.
    double busiest_work(const Catalogue& catalogue) {
        Previewer previewer(model_);
        const auto mean = [&](const std::string& text, double otherwise) {
            const Preview seen = previewer(text, false, 50);
            return seen.form == Preview::Form::constant || seen.form == Preview::Form::random ? seen.mean : otherwise;
        };
        std::map<std::string, double> machines, work;
        for (const Block& group : groups())
            machines[folded(group.name)] = std::max(1.0, mean(group.fields["machines"].text, 1));
        double shares = 0;
        for (const auto& [n, type] : std::views::enumerate(catalogue.types())) {
            const double share = mix_.empty() ? 1 : mean(type.attributes[mix_].text, 0);
            shares += share;
            for (const RouteStep& step : catalogue.route_of(n)) {
                double all = 0;
                for_each_alternative(step, [&](const auto& one) { all += std::max(1.0, machines[folded(one.at)]); });
                for_each_alternative(step, [&](const auto& one) {
                    if (!one.time.empty())
                        work[folded(one.at)] += share * mean(step.when, 1) * (mean(one.time, 1) + mean_setup_) / all;
                });
            }
        }
        const double most = work.empty() ? 0 : std::ranges::max(work | std::views::values);
        return most > 0 ? most / shares : 1;
    }

    void ask_what_is_on_time(Block& orders) {
        orders.fields.set("set", Table{{"due", "now + 3 * work_left"}});
        for (Block& block : model_.blocks) {
            if (block.kind != BlockKind::sink)
                continue;
            block.fields.set("target_time", "due - born");
            if (model_.shown.headlines.empty())
                model_.shown.headlines = {spelled(block.name) + ".within_target", "flow_time_mean", "wip_mean"};
        }
        const auto add_rule = [this](const char* name, const char* order) {
            model_.scenarios.set(name, Table{{"*.order", order}});
        };
        add_rule("First in", "fifo");
        add_rule("Critical ratio", "(due - now) / work_left");
        if (mean_setup_ > 0)
            add_rule("Fewest setups", "needs_setup");
    }

    void add_orders(const Catalogue& catalogue) {
        const double gap = std::stod(fmt::format("{:.2g}", busiest_work(catalogue) / first_load));
        Block orders{fresh_name(names_in(model_), "Orders"), BlockKind::generator};
        orders.fields.set("interval", fmt::format("exponential({})", gap));
        Table weights;
        for (const EntityType& type : catalogue.types())
            weights.entries.push_back({type.name, 1});
        mix_.empty() ? orders.fields.set("type", weights) : orders.fields.set("mix", mix_);
        if (!names_in(model_).contains("due"))
            ask_what_is_on_time(orders);
        model_.blocks.insert(model_.blocks.begin(), std::move(orders));
        const double days = std::ceil(convert(2000 * gap, model_.unit, TimeUnit::day) / 10) * 10;
        model_.run = {.end = fmt::format("{} d", days), .warmup = fmt::format("{} d", days / 10), .replications = 20};
        imported_.notes.push_back(fmt::format(
            "Orders: one every {} {} on average, {}. That is a guess, which keeps the busiest group about {:.0f} % "
            "busy. An order is due after three times its work.",
            gap, symbol(model_.unit), mix_.empty() ? "of all products alike" : "mixed by " + excerpt(mix_),
            100 * first_load));
        model_.notes = fmt::format("The shop of {}. Its tables stay linked to that file.", file_.filename().string());
    }

    std::filesystem::path file_;
    std::vector<FoundSheet> unused_;
    Imported imported_;
    Model& model_ = imported_.model;
    /// Those that have routes, folded.
    Names products_;
    std::string mix_;
    double mean_setup_ = 0;
};

} // namespace

bool has_routings(const std::filesystem::path& file) {
    // A larger file is a log, which should not be read twice.
    constexpr std::uintmax_t largest = 16 << 20;
    std::error_code error;
    return std::filesystem::file_size(file, error) <= largest &&
           std::ranges::any_of(sheets_in(file), [](const FoundSheet& one) { return roles_in(*one.sheet).has_value(); });
}

Imported import_shop_tables(const std::filesystem::path& file, const std::filesystem::path& folder) {
    return ShopBuilder(file, folder).build();
}

} // namespace takt
