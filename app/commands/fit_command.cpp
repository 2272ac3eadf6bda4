#include "app/commands/commands.hpp"
#include "app/commands/console.hpp"
#include "app/commands/data_options.hpp"
#include "app/commands/options.hpp"
#include "engine/data/series.hpp"
#include "engine/fit/fit.hpp"
#include "engine/fit/rates.hpp"
#include "engine/io/sheet.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace takt {
namespace {

struct FitCommand {
    std::string file;
    std::string column;
    std::string rates;
    Table options;
    Format format = Format::table;
    Decimal decimal = Decimal::point;

    void print_as_asked(const Sheet& sheet, const std::vector<std::string>& notes) const {
        print(format == Format::csv    ? csv(sheet, decimal)
              : format == Format::json ? json(sheet) + '\n'
                                       : aligned(sheet));
        for (const std::string& note : notes)
            tell(note);
    }

    void fit_column() const {
        DataSheet data = read_sheet(file, parse_column_choice(column).header, options["sheet"].text);
        if (column.empty() && data.columns.size() > 1)
            throw InputError(fmt::format("name a column with --column. {} has {}.", data.source, data.header_list()));
        const std::string chosen = column.empty() ? data.columns.front().header : column;
        const Observations observed = observe(std::move(data), chosen, options);
        const Fits fits = fit_distributions(observed);

        Sheet sheet{{"family", "fit", "distance", "bic", "expression"}};
        for (const Fit& fit : fits.ranked)
            sheet.rows.push_back({std::string(fit.curve.family), fit.close ? "close" : "poor",
                                  std::round(fit.distance * 1e4) / 1e4, std::round(fit.criterion * 10) / 10,
                                  fit.expression});
        if (!fits.recommended())
            sheet.rows.push_back({"own", "", no_figure, no_figure, fits.own_distribution});
        std::vector<std::string> notes = observed.notes;
        notes.push_back(fits.verdict);
        print_as_asked(sheet, notes);
    }

    void count_by_period() const {
        Table columns = options;
        if (column.empty())
            throw InputError("--rates: name the column of time stamps with --column");
        columns.set("time", column);
        const DailyRates counted = count_rates(file, columns, rates == "hour" ? 60 : 30);
        Sheet sheet{{"from", "per_hour"}};
        for (const ScheduleStep& step : counted.day.schedule({}).steps)
            sheet.rows.push_back({step.from, std::stod(step.value)});
        print_as_asked(sheet, counted.day.notes);
    }
};

} // namespace

void add_fit_command(CLI::App& app) {
    const auto fit = std::make_shared<FitCommand>();
    CLI::App* command = app.add_subcommand("fit", "Fit distributions to a column of a data file, or count its rates");
    command->add_option("DATA", fit->file, "A CSV file or a workbook")->required()->type_name("");
    command->add_option("--column", fit->column, "A header, 'HEADER in s' for its unit, or the gap 'END - START'")
        ->type_name("NAME");
    command
        ->add_option("--rates", fit->rates, "Take the column as time stamps, and give the arrival rates over the day")
        ->check(CLI::IsMember({"hour", "half-hour"}))
        ->option_text("hour|half-hour");
    add_column_option(*command, fit->options, "date", "With --rates, the dates if they are apart from the times");
    add_reading_options(*command, fit->options);
    add_format_option(*command, fit->format);
    add_decimal_option(*command, fit->decimal);
    command->callback(
        [fit] { reading_data([&] { fit->rates.empty() ? fit->fit_column() : fit->count_by_period(); }); });
}

} // namespace takt
