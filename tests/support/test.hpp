#pragma once

#include <QTest>

#include <functional>
#include <map>
#include <memory>
#include <string>

namespace takt::test {

using Factory = std::function<std::unique_ptr<QObject>()>;

inline std::map<std::string, Factory>& registry() {
    static std::map<std::string, Factory> classes;
    return classes;
}

} // namespace takt::test

/// Adds a QtTest class to its folder's test program.
#define TAKT_TEST(Class)                                                                                               \
    static const bool registered_##Class =                                                                             \
        takt::test::registry().emplace(#Class, [] { return std::make_unique<Class>(); }).second;
