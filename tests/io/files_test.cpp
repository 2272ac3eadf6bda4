#include "engine/io/files.hpp"
#include "engine/model/problem.hpp"
#include "tests/support/test.hpp"

#include <QTemporaryDir>

#include <csignal>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace takt;
namespace fs = std::filesystem;

class FilesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void a_full_disk_leaves_the_old_file_whole() {
        const QTemporaryDir temporary;
        const fs::path folder = temporary.path().toStdString();
        write_file(folder / "a", "old");

        rlimit before{};
        getrlimit(RLIMIT_FSIZE, &before);
        const rlimit tight{1000, before.rlim_max};
        std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        bool refused = false;
        try {
            write_file(folder / "a", std::string(5000, 'x'));
        } catch (const OutputError&) {
            refused = true;
        }
        setrlimit(RLIMIT_FSIZE, &before);

        QVERIFY(refused);
        QCOMPARE(read_file(folder / "a", 100).c_str(), "old");
        QCOMPARE(std::distance(fs::directory_iterator(folder), {}), 1);
    }

    void links_and_permissions_stay() {
        const QTemporaryDir temporary;
        const fs::path folder = temporary.path().toStdString();
        write_file(folder / "a", "old");
        fs::permissions(folder / "a", fs::perms(0640));
        fs::create_symlink("a", folder / "link");
        write_file(folder / "link", "new");
        QVERIFY(fs::is_symlink(folder / "link"));
        QCOMPARE(read_file(folder / "a", 100).c_str(), "new");
        QVERIFY(fs::status(folder / "a").permissions() == fs::perms(0640));
    }

    void the_group_stays() {
        const QTemporaryDir temporary;
        const fs::path file = temporary.filePath("a").toStdString();
        write_file(file, "old");
        std::vector<gid_t> groups(getgroups(0, nullptr));
        getgroups(static_cast<int>(groups.size()), groups.data());
        std::erase(groups, getegid());
        const gid_t other = groups.empty() ? getegid() + 1 : groups.front();
        if (chown(file.c_str(), geteuid(), other) != 0)
            QSKIP("this user has only one group");
        write_file(file, "new");
        struct stat status{};
        stat(file.c_str(), &status);
        QCOMPARE(status.st_gid, other);
    }

    void unusable_paths_are_refused() {
        const QTemporaryDir temporary;
        const fs::path folder = temporary.path().toStdString();
        QVERIFY_THROWS_EXCEPTION(OutputError, write_file(folder / "missing" / "a", "x"));
        QVERIFY_THROWS_EXCEPTION(OutputError, write_file(folder, "x"));
        QVERIFY_THROWS_EXCEPTION(InputError, read_file(folder, 100));
        write_file(folder / "a", "four");
        QVERIFY_THROWS_EXCEPTION(InputError, read_file(folder / "a", 3));
    }
};

TAKT_TEST(FilesTest)
#include "files_test.moc"
