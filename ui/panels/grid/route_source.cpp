// A route has a row for each step, and one more for each further alternative.
#include "engine/data/catalogue.hpp"
#include "engine/edit/routes.hpp"
#include "ui/panels/grid/grid_source.hpp"
#include "ui/panels/pages.hpp"
#include "ui/style/text.hpp"

#include <QRegularExpression>

#include <ranges>

namespace takt::ui {
namespace {

using Route = std::vector<RouteStep>;

/// In the order of the grid's columns.
constexpr std::array<std::string_view, 5> step_fields{"at", "time", "when", "next", "set"};

/// With every step written as alternatives, be there only one.
Route as_alternatives(Route route) {
    for (RouteStep& step : route) {
        if (step.any.empty())
            step.any.push_back({std::exchange(step.at, {}), std::exchange(step.time, {})});
        for (Alternative& one : step.any)
            one.set.entries.insert_range(one.set.entries.begin(), step.set.entries);
        step.set = {};
    }
    return route;
}

Route as_written(Route route) {
    for (RouteStep& step : route)
        if (const auto any = step.any; any.size() == 1)
            step = {any[0].at, any[0].time, step.when, step.next, any[0].set};
    return route;
}

struct RowOfRoute {
    std::size_t step;
    std::size_t alternative;
};

std::vector<RowOfRoute> rows_of_route(const Route& route) {
    std::vector<RowOfRoute> rows;
    for (std::size_t step = 0; step < route.size(); ++step)
        for (std::size_t alternative = 0; alternative < route[step].any.size(); ++alternative)
            rows.push_back({step, alternative});
    return rows;
}

int first_row_of(const Route& route, std::size_t step) {
    const std::vector<RowOfRoute> rows = rows_of_route(route);
    return static_cast<int>(std::ranges::find(rows, step, &RowOfRoute::step) - rows.begin());
}

std::string assignments_text(const Table& set) {
    std::string text;
    for (const auto& [name, value] : set)
        text += (text.empty() ? "" : "; ") + name + " = " + value.text;
    return text;
}

Table assignments_in(const std::string& text) {
    static const QRegularExpression one(R"x((?:"[^"]*"|[^;])+)x");
    Rows rows;
    for (const QRegularExpressionMatch& match : one.globalMatch(qt(text))) {
        const QString written = match.captured();
        if (written.trimmed().isEmpty())
            continue;
        if (!written.contains('='))
            throw InputError("Write what the step sets as in: passes = passes + 1; oven = \"hot\"");
        rows.push_back(
            {written.section('=', 0, 0).trimmed().toStdString(), written.section('=', 1).trimmed().toStdString()});
    }
    return table_of(rows);
}

void move_jumps(Route& route, const std::function<std::size_t(std::size_t)>& moved) {
    for (RouteStep& step : route)
        step.next = with_jumps_moved(step.next, moved);
}

class RouteSource : public GridSource {
public:
    explicit RouteSource(std::string type) : type_(std::move(type)) {}

    GridContents read(const Model& model) const override {
        GridContents contents{
            .title = "Route of " + qt(type_),
            .hint = "Only if: chance(0.3) samples. Then go to step: if(chance(0.02), 1, step_number + 1) is rework.",
            .columns = {{"Block", {}, route_stops},
                        {"Time there", Scope::model},
                        {"Only if", Scope::model},
                        {"Then go to step", Scope::model},
                        {"Set on entry", Scope::model}}};
        const Catalogue catalogue(model);
        const auto owner = owner_in(catalogue);
        const Route route = owner ? as_alternatives(catalogue.types()[*owner].route) : Route();
        for (const auto [step, alternative] : rows_of_route(route)) {
            const Alternative& one = route[step].any[alternative];
            const bool is_first = alternative == 0;
            contents.rows.push_back({one.at, one.time, is_first ? route[step].when : "",
                                     is_first ? route[step].next : "", assignments_text(one.set)});
            contents.labels << (is_first ? QString::number(step + 1) : QString("or"));
            contents.steps.push_back(static_cast<int>(step + 1));
        }
        contents.is_read_only = !owner || *owner >= model.types.size() || model.types[*owner].name != type_ ||
                                catalogue.cell_of_step(*owner, 0, 0, "at");
        if (contents.is_read_only)
            contents.hint = route.empty()
                                ? QString("It has no steps.")
                                : QString("%1 steps, from the table %2. Change them there.")
                                      .arg(route.size())
                                      .arg(qt(model.routes_from.empty() ? model.types_from : model.routes_from));
        if (owner && catalogue.cell_of_step(*owner, 0, 0, "notes"))
            add_notes(catalogue, *owner, route, contents);
        return contents;
    }

    std::vector<GridCommand> commands() const override {
        using Change = int (*)(const Model&, Route&, const QRect&);
        const auto command = [this](const char* text, Change change) {
            return GridCommand{text, [this, change](Model& model, const QRect& cells) {
                                   int row = 0;
                                   edit(model, [&](Route& route) { row = change(model, route, cells); });
                                   return row;
                               }};
        };
        return {command("Add step", add_step), command("Add alternative", add_alternative), command("Remove", remove),
                command("Up", move_by<-1>), command("Down", move_by<1>)};
    }

    void write(Model& model, QPoint corner, const Rows& cells) const override {
        edit(model, [&](Route& route) {
            while (rows_of_route(route).size() < corner.y() + cells.size())
                add_step(model, route, {0, static_cast<int>(rows_of_route(route).size()), 1, 1});
            const std::vector<RowOfRoute> rows = rows_of_route(route);
            for (const auto& [n, given] : std::views::enumerate(cells)) {
                const auto [position, alternative] = rows[corner.y() + n];
                RouteStep& step = route[position];
                Alternative& one = step.any[alternative];
                const std::array texts{&one.at, &one.time, &step.when, &step.next};
                for (std::size_t column = corner.x(); const std::string& text : given) {
                    // An alternative's row shows nothing of what belongs to the whole step.
                    if (column == texts.size())
                        one.set = assignments_in(text);
                    else if (column < texts.size() && (column < 2 || alternative == 0 || !text.empty()))
                        *texts[column] = text;
                    ++column;
                }
            }
        });
    }

    std::vector<std::optional<QPoint>> cells_of(const Model& model, const std::vector<Place>& places) const override {
        const Catalogue catalogue(model);
        const auto owner = owner_in(catalogue);
        const Route route = owner ? as_alternatives(catalogue.types()[*owner].route) : Route();
        std::vector<std::optional<QPoint>> cells;
        for (const Place& place : places) {
            const auto column = std::ranges::find(step_fields, place.field.substr(0, place.field.find(' ')));
            std::optional<QPoint>& cell = cells.emplace_back();
            if (place.part != Place::Part::type || place.name != type_ || place.index < 0 ||
                place.index >= std::ssize(route) || column == step_fields.end())
                continue;
            const std::vector<Alternative>& any = route[place.index].any;
            const auto alternative =
                (std::ranges::find(any, place.entry, &Alternative::at) - any.begin()) % std::ssize(any);
            cell = QPoint(static_cast<int>(column - step_fields.begin()),
                          first_row_of(route, place.index) + static_cast<int>(alternative));
        }
        return cells;
    }

private:
    std::optional<std::size_t> owner_in(const Catalogue& catalogue) const {
        const auto found = std::ranges::find(catalogue.types(), type_, &EntityType::name);
        if (found == catalogue.types().end())
            return std::nullopt;
        return catalogue.route_owner(found - catalogue.types().begin());
    }

    static void add_notes(const Catalogue& catalogue, std::size_t owner, const Route& route, GridContents& contents) {
        contents.columns.insert(contents.columns.begin(), {"Notes"});
        for (const auto& [n, row] : std::views::enumerate(rows_of_route(route)))
            contents.rows[n].emplace(contents.rows[n].begin(),
                                     catalogue.notes_of_step(owner, row.step, row.alternative));
    }

    void edit(Model& model, const std::function<void(Route&)>& change) const {
        Route& stored = std::ranges::find(model.types, type_, &EntityType::name)->route;
        Route route = as_alternatives(stored);
        change(route);
        stored = as_written(std::move(route));
    }

    /// The last one for a row past the end. The route must not be empty.
    static std::size_t step_in(const Route& route, int row) {
        const std::vector<RowOfRoute> rows = rows_of_route(route);
        if (rows.empty())
            throw InputError("First add a step.");
        return rows[std::min<std::size_t>(row, rows.size() - 1)].step;
    }

    static int add_step(const Model& model, Route& route, const QRect& cells) {
        const std::size_t before = route.empty() ? 0 : step_in(route, cells.bottom()) + 1;
        Rows visited;
        for (const RouteStep& step : route)
            visited.push_back({step.any[0].at});
        move_jumps(route, [&](std::size_t old) { return old > before ? old + 1 : old; });
        route.insert(route.begin() + static_cast<std::ptrdiff_t>(before),
                     {.any = {{fresh_route_step(model, visited)[0]}}});
        return first_row_of(route, before);
    }

    static int add_alternative(const Model& model, Route& route, const QRect& cells) {
        const std::size_t step = step_in(route, cells.top());
        Rows taken;
        for (const Alternative& one : route[step].any)
            taken.push_back({one.at});
        Alternative twin = route[step].any.back();
        twin.at = fresh_route_step(model, taken)[0];
        route[step].any.push_back(std::move(twin));
        return first_row_of(route, step + 1) - 1;
    }

    static int remove(const Model&, Route& route, const QRect& cells) {
        constexpr std::string_view doomed = "\n";
        for (const auto& [n, row] : std::views::enumerate(rows_of_route(route)))
            if (n >= cells.top() && n <= cells.bottom())
                route[row.step].any[row.alternative].at = doomed;
        remove_stops(route, [&](const std::string& at) { return at == doomed; });
        return cells.top();
    }

    template <int by>
    static int move_by(const Model&, Route& route, const QRect& cells) {
        const std::size_t from = step_in(route, cells.top());
        const std::size_t to = from + by < route.size() ? from + by : from;
        std::swap(route[from], route[to]);
        move_jumps(route, [&](std::size_t old) { return old == from + 1 ? to + 1 : old == to + 1 ? from + 1 : old; });
        return first_row_of(route, to);
    }

    std::string type_;
};

} // namespace

std::unique_ptr<GridSource> route_source(const std::string& type) {
    return std::make_unique<RouteSource>(type);
}

} // namespace takt::ui
