#pragma once

#include "engine/data/series.hpp"
#include "engine/fit/time_table.hpp"
#include "engine/model/model.hpp"

// Everything here throws InputError.
namespace takt {

struct Arrivals;

/// One figure of a log beside that of the model which was made of it, as text.
struct Likeness {
    std::string figure;
    std::string log;
    std::string model;
    std::string difference;
};

struct Imported {
    /// Laid out, and ready to run.
    Model model;
    std::vector<std::string> warnings;
    /// How the file was read, and how well the model matches it.
    std::vector<std::string> notes;
    std::vector<Likeness> likeness;
    /// The file does not say when a run ends, so the model cannot run until the user does.
    bool needs_end = false;
};

/// Something that only the user can say about a file.
struct Question {
    /// The option that settles it.
    std::string key;
    std::string text;
    /// None if the answer is a header.
    std::vector<Ambiguity::Answer> answers;
};

/// All that must be said before a file can be imported.
class OpenQuestions : public InputError {
public:
    OpenQuestions(const std::string& source, std::vector<Question> questions, std::string help = {});

    std::string source;
    std::vector<Question> questions;
    /// What there is to choose from.
    std::string help;
};

/// Turns a shop, routings, an event log, a table of time or a GPSS program into a model that will be saved in `folder`.
/// `options` are a generator's `columns`, those of a table of time, `shop`, `generalize` and `end`. They override what
/// is guessed.
Imported import_model(const std::filesystem::path& file, const std::filesystem::path& folder,
                      const Table& options = {});

/// Whether the file has the line with the numbers of jobs and machines that begins a shop.
bool is_job_shop(const std::filesystem::path& file);
/// `shop` is a name or a number from 1. A file with several asks for it.
Imported import_job_shop(const std::filesystem::path& file, std::string_view shop = {});

/// Whether the file, or a sheet of it, lists the steps of products with their machines and times.
bool has_routings(const std::filesystem::path& file);
/// A shop whose tables are linked to that file.
Imported import_shop_tables(const std::filesystem::path& file, const std::filesystem::path& folder);

/// A model that is named after a data file, with one generator that has yet to be given its arrivals.
Model model_for_log(const std::filesystem::path& file);

/// The roles that `columns` leave open if the sheet is to be replayed as orders with routes.
std::vector<Question> questions_about_log(const DataSheet& sheet, const Table& columns);
/// The model that replays a log or an order book by these `columns`. It has been run, to compare it with the log.
Imported import_log(const std::filesystem::path& file, const std::filesystem::path& folder, const Table& columns);

/// A model of the process behind a log, which does not need the file. It has been run, to give its `likeness`.
Imported generalize_log(const std::filesystem::path& file, const Table& columns);
void refuse_too_many_places(const Arrivals& orders, const Model& model);

/// Makes a generator replay the file, and adds a block for each place on its routes that the model lacks.
/// Returns the file's warnings.
std::vector<std::string> replay_file(Model& model, const std::string& generator, const std::filesystem::path& file,
                                     const Table& columns);

/// A model that is named after the file. Its arrivals, or else its resource, follow the table.
Model model_for_time_table(const std::filesystem::path& file, const TimeTable& table);
/// Adds the table as a schedule, which the generator's rate then follows.
void follow_rates(Model& model, const std::string& generator, const TimeTable& rates);
/// Adds the table as a schedule, and a resource that follows it. Returns the resource's name.
std::string add_staff(Model& model, const TimeTable& shifts);

} // namespace takt
