// A shop has any remarks, a line that begins `jobs machines`, and then one of these:
// - a line for each job, with pairs `machine time` (OR-Library);
// - a line of times for each job, and then a line of machines for each (Taillard's job shops);
// - a line of times for each machine, which all jobs visit in turn (Taillard's flow shops);
// - a line for each job, with its number of operations, and for each a number of pairs and those (flexible shops).
#include "engine/import/shop_file.hpp"

#include "engine/data/cells.hpp"
#include "engine/data/text.hpp"
#include "engine/model/limits.hpp"
#include "engine/model/problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <span>
#include <utility>

namespace takt {
namespace {

/// Walks over the lines that are neither empty nor a `#` remark. A copy can look ahead.
class NumberLines {
public:
    explicit NumberLines(std::string_view text) : rest_(text) {}

    bool next() {
        std::string_view line;
        while (line.empty() && !rest_.empty()) {
            line = rest_.substr(0, rest_.find_first_of("\r\n"));
            rest_.remove_prefix(line.size());
            rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
            if (const std::size_t at = line.find("instance "); at != line.npos && line.find_first_not_of(" \t#") == at)
                name = trimmed(line.substr(at + 9));
            line = trimmed(line.substr(0, line.find('#')));
            ++line_number;
        }
        const bool found = !line.empty();
        before_ = word.empty() ? "" : text_;
        text_ = line;
        numbers.clear();
        word = {};
        while (!line.empty() && word.empty()) {
            const std::string_view token = line.substr(0, line.find_first_of(" \t\xC2"));
            if (const auto number = parse_number(token, '.'))
                numbers.push_back(*number);
            else
                word = token.empty() ? line : token;
            line = trimmed(line.substr(token.size()));
        }
        return found;
    }

    bool begins_with_counts() const {
        const auto is_count = [](double number) { return number >= 1 && number == std::floor(number); };
        return word.empty() && numbers.size() >= 2 && is_count(numbers[0]) && is_count(numbers[1]);
    }
    /// Taillard's seeds and bounds follow the size, below a line that names them.
    bool is_size() const {
        if (!begins_with_counts())
            return false;
        const std::string names = folded(before_);
        return numbers.size() == 2 || (names.contains("jobs") && names.contains("machines"));
    }
    bool next_size() {
        while (next())
            if (is_size())
                return true;
        return false;
    }
    /// Goes to the next line, past a heading such as `Times` or `processing times :`.
    bool next_row() {
        const auto is_heading = [&] {
            const std::string words = header_words(text_);
            return words == " times " || words == " processing times " || words == " machines ";
        };
        return next() && (word.empty() || !is_heading() || next());
    }

    std::size_t line_number = 0;
    std::vector<double> numbers;
    /// The first thing in the line that is not a number.
    std::string_view word;
    std::string_view name;

private:
    std::string_view rest_;
    std::string_view text_;
    /// The line before, if that had words.
    std::string_view before_;
};

class ShopReader {
public:
    /// The lines stand at the shop's size.
    ShopReader(NumberLines& lines, const std::string& source) : lines_(lines), source_(source) {
        if (lines.numbers[0] > limits::types || lines.numbers[0] + lines.numbers[1] > limits::blocks)
            refuse(fmt::format("the limits are {} jobs and {} blocks", limits::types, limits::blocks));
        jobs_ = static_cast<std::size_t>(lines.numbers[0]);
        machines_ = static_cast<std::size_t>(lines.numbers[1]);
        shop_ = {std::string(std::exchange(lines.name, {})), decltype(Shop::jobs)(jobs_), static_cast<int>(machines_)};
    }

    Shop read() {
        NumberLines ahead = lines_;
        const bool has_heading = ahead.next() && !ahead.word.empty();
        if (has_rows(2 * jobs_, machines_,
                     [&](std::size_t row, const auto& numbers) { return row < jobs_ || is_permutation(numbers); }))
            read_times_and_machines();
        else if (has_rows(machines_, jobs_) && (has_heading || !has_pairs()))
            read_flow_shop();
        else if (ahead = lines_; has_heading && ahead.next_row() && ahead.word.empty())
            ahead.numbers.size() == machines_ ? read_times_and_machines() : read_flow_shop();
        else
            read_pairs();
        return finish();
    }

    Shop read_flexible() {
        for (std::size_t job = 0; job < jobs_; ++job) {
            std::span<const double> rest = row(job, jobs_, "jobs");
            const auto next = [&] {
                if (rest.empty())
                    refuse("it ends before the job's last operation");
                return std::exchange(rest, rest.subspan(1)).front();
            };
            const auto count = [&](std::string_view things) {
                const double number = next();
                if (number < 1 || number != std::floor(number))
                    refuse(fmt::format("{} is not a number of {}", number, things));
                return static_cast<std::size_t>(std::min(number, 1e9));
            };
            for (std::size_t operations = count("operations"); operations > 0; --operations) {
                Shop::Operation& operation = shop_.jobs[job].emplace_back();
                for (std::size_t options = count("machines"); options > 0; --options) {
                    const int at = machine(next());
                    if (std::ranges::contains(operation, at, &Shop::Option::machine))
                        refuse(fmt::format("an operation names machine {} twice", at));
                    operation.push_back({at, time(next())});
                }
            }
            if (!rest.empty())
                refuse("it goes on after the job's last operation");
        }
        return finish();
    }

private:
    using Numbers = std::vector<double>;

    Shop finish() {
        if (NumberLines ahead = lines_; ahead.next() && ahead.word.empty() && ahead.numbers.size() > 2) {
            lines_ = ahead;
            refuse(fmt::format("there are more than the {} jobs announced", jobs_));
        }
        return std::move(shop_);
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        throw InputError(fmt::format("{}, line {}: {}.", source_, lines_.line_number, cause));
    }

    bool is_machine(double number) const {
        return number >= 0 && number <= static_cast<double>(machines_) && number == std::floor(number);
    }
    bool is_permutation(const Numbers& row) const {
        return std::ranges::all_of(row, [&](double number) { return is_machine(number); }) &&
               std::set(row.begin(), row.end()).size() == row.size();
    }

    /// Whether so many rows of this width follow, or of any width if it is 0.
    bool has_rows(std::size_t count, std::size_t width,
                  const std::function<bool(std::size_t, const Numbers&)>& suits = {}) const {
        NumberLines ahead = lines_;
        for (std::size_t row = 0; row < count; ++row)
            if (!ahead.next_row() || !ahead.word.empty() || (width > 0 && ahead.numbers.size() != width) ||
                (suits && !suits(row, ahead.numbers)))
                return false;
        return true;
    }
    bool has_pairs() const {
        return has_rows(jobs_, 0, [&](std::size_t, const Numbers& row) {
            for (std::size_t n = 0; n < row.size(); n += 2)
                if (!is_machine(row[n]))
                    return false;
            return row.size() % 2 == 0;
        });
    }

    const Numbers& row(std::size_t done, std::size_t count, std::string_view things, std::size_t width = 0) {
        if (!lines_.next_row())
            refuse(fmt::format("the file ends after {} of its {} {}", done, count, things));
        if (!lines_.word.empty())
            refuse(excerpt(lines_.word) + " is not a number");
        if (width > 0 && lines_.numbers.size() != width)
            refuse(fmt::format("it has {} numbers, and should have {}", lines_.numbers.size(), width));
        return lines_.numbers;
    }
    int machine(double number) const {
        if (!is_machine(number))
            refuse(fmt::format("{} is not one of the {} machines", number, machines_));
        return static_cast<int>(number);
    }
    double time(double number) const {
        if (number < 0)
            refuse(fmt::format("the time {} is negative", number));
        return number;
    }

    void read_pairs() {
        for (std::size_t job = 0; job < jobs_; ++job) {
            const Numbers& pairs = row(job, jobs_, "jobs");
            if (pairs.size() % 2 != 0)
                refuse("the last machine has no time");
            for (std::size_t n = 0; n < pairs.size(); n += 2)
                shop_.jobs[job].push_back({{machine(pairs[n]), time(pairs[n + 1])}});
        }
    }
    void read_times_and_machines() {
        for (std::size_t job = 0; job < jobs_; ++job)
            for (const double number : row(job, jobs_, "jobs", machines_))
                shop_.jobs[job].push_back({{0, time(number)}});
        for (std::size_t job = 0; job < jobs_; ++job)
            for (std::size_t n = 0; const double number : row(job, jobs_, "rows of machines", machines_))
                shop_.jobs[job][n++][0].machine = machine(number);
    }
    void read_flow_shop() {
        for (std::size_t at = 0; at < machines_; ++at)
            for (std::size_t job = 0; const double number : row(at, machines_, "machines", jobs_))
                shop_.jobs[job++].push_back({{static_cast<int>(at) + 1, time(number)}});
    }

    NumberLines& lines_;
    const std::string& source_;
    std::size_t jobs_ = 0;
    std::size_t machines_ = 0;
    Shop shop_;
};

/// Whether the line begins with a number of operations, and has just so many.
bool is_flexible_job(const std::vector<double>& job) {
    double at = 1;
    for (std::size_t operation = 0; static_cast<double>(operation) < job[0]; ++operation) {
        if (at >= static_cast<double>(job.size()) || job[static_cast<std::size_t>(at)] < 1)
            return false;
        at += 1 + 2 * job[static_cast<std::size_t>(at)];
    }
    return job.size() > 3 && at == static_cast<double>(job.size());
}

/// Goes to the size of a flexible shop, which may have a third number: the mean number of machines for an operation.
bool next_flexible_size(NumberLines& lines) {
    while (lines.next())
        if (lines.word.empty()) {
            NumberLines job = lines;
            return lines.begins_with_counts() && lines.numbers.size() <= 3 && job.next() && job.word.empty() &&
                   is_flexible_job(job.numbers);
        }
    return false;
}

std::vector<Shop> read_fixed_shops(std::string_view text, const std::string& source) {
    std::vector<Shop> shops;
    for (NumberLines lines(text); lines.next_size();)
        shops.push_back(ShopReader(lines, source).read());
    if (shops.empty())
        throw InputError(source + " has no line with the numbers of jobs and machines.");
    return shops;
}

} // namespace

bool has_shop(std::string_view text) {
    NumberLines lines(text);
    return NumberLines(text).next_size() || next_flexible_size(lines);
}

std::vector<Shop> read_shops(std::string_view text, const std::string& source) {
    NumberLines lines(text);
    if (!next_flexible_size(lines))
        return read_fixed_shops(text, source);
    // A few lines can be read in both ways.
    if (lines.numbers.size() == 2 && !folded(source).contains(".fjs")) {
        try {
            return read_fixed_shops(text, source);
        } catch (const InputError&) {
            return {ShopReader(lines, source).read_flexible()};
        }
    }
    return {ShopReader(lines, source).read_flexible()};
}

} // namespace takt
