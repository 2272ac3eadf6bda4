#pragma once

namespace takt::bench {

/// `compare` and `optimize`, each beside a plain `run` of as many replications.
void time_studies();

/// `fit`, `import` and the replay of a CSV file, each on a small and a large file.
void time_data();

} // namespace takt::bench
