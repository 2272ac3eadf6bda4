#pragma once

#include <cstdint>

/// Input beyond these is refused at once.
namespace takt::limits {

inline constexpr std::int64_t model_file_bytes = 64 << 20;
inline constexpr std::int64_t blocks = 50'000;
inline constexpr std::int64_t links = 200'000;
inline constexpr std::int64_t components = 1'000;
/// Components within components.
inline constexpr std::int64_t nesting = 20;
/// Parameters, resources and the like, in all copies of components together.
inline constexpr std::int64_t copied_definitions = 200'000;
inline constexpr std::int64_t types = 10'000;
/// Queues, sinks and records, times types: each such pair has rows in the report.
inline constexpr std::int64_t tallies = 250'000;
/// Queues of capacity 0 that link to another. An entity passes a whole row of them in one move.
inline constexpr std::int64_t chained_queues = 1'000;
/// The ways to one place take 12 bytes for each of the others.
inline constexpr std::int64_t places = 5'000;
inline constexpr std::int64_t paths = 50'000;
inline constexpr std::int64_t floor_metres = 10'000'000;
/// What one stock can hold, lack or have on order.
inline constexpr std::int64_t stock = 100'000'000'000;
inline constexpr std::int64_t replications = 100'000'000;
inline constexpr std::int64_t samples = 10'000'000;
inline constexpr std::int64_t records = 10'000;
/// Kinds of stop or break: a server or unit has a bit for each, to say which are due.
inline constexpr std::int64_t stops = 32;
/// In one claim.
inline constexpr std::int64_t same_units = 16;
inline constexpr std::int64_t studies = 1'000;
inline constexpr std::int64_t headlines = 4;
inline constexpr std::int64_t charted_levels = 10;

/// A fuzzer must reach these limits in milliseconds.
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
inline constexpr std::int64_t million = 200;
#else
inline constexpr std::int64_t million = 1'000'000;
#endif
/// In one block, and in all blocks together.
inline constexpr std::int64_t servers = million;
/// Alive at once in one run.
inline constexpr std::int64_t entities = 10 * million;
/// What the column `count` of one file adds up to.
inline constexpr std::int64_t counted_arrivals = 20 * million;
/// Those that one log names.
inline constexpr std::int64_t logged_resources = 10'000;

// Of a GPSS program.
inline constexpr std::int64_t gpss_file_bytes = 4 << 20;
/// As written, and also once each has been repeated for the values that address.
inline constexpr std::int64_t gpss_blocks = 5'000;
inline constexpr std::int64_t gpss_runs = 50;
/// Of one operand, and also how deeply it nests with its variables and functions written out.
inline constexpr std::int64_t gpss_terms = 200;
inline constexpr std::int64_t gpss_formula_bytes = 100'000;
/// Roughly the bytes of all the expressions that are made on the way.
inline constexpr std::int64_t gpss_work = 100'000'000;

} // namespace takt::limits
