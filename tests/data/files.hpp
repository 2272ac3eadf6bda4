#pragma once

#include "engine/model/problem.hpp"
#include "tests/support/test.hpp"

#include <QTemporaryDir>

#include <filesystem>
#include <fstream>

namespace takt::test {

/// A file with these bytes, alone in a folder that lasts as long as the program.
inline std::filesystem::path file_with(std::string_view bytes, const std::string& name = "data.csv") {
    static const QTemporaryDir root;
    static int count = 0;
    const std::filesystem::path folder = root.filePath(QString::number(++count)).toStdString();
    std::filesystem::create_directory(folder);
    std::ofstream(folder / name, std::ios::binary) << bytes;
    return folder / name;
}

/// The message of the InputError that `action` throws.
template <class Action>
QString refusal(Action action) {
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "(accepted)";
}

} // namespace takt::test

#define VERIFY_SAYS(message, part)                                                                                     \
    do {                                                                                                               \
        const QString said = (message);                                                                                \
        QVERIFY2(said.contains(part), qPrintable(said));                                                               \
    } while (false)
