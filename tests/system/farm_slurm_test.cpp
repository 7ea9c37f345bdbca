// The farm on a real Slurm: two nodes of this machine, on loopback.
#include <fmt/format.h>
#include <netinet/in.h>
#include <pwd.h>
#include <sys/socket.h>

#include <csignal>
#include <list>

#include "tests/support/farms.hpp"

using namespace tests;
namespace fs = std::filesystem;

namespace {

int unused_port() {
  const manx::Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  REQUIRE_EQ(bind(probe.get(), reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(probe.get(), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

class Slurm {
 public:
  Slurm() {
    const std::string folder = fs::absolute("slurm");
    fs::permissions(write_file(folder + "/key", must_run({"head", "-c", "128", "/dev/urandom"})),
                    fs::perms::owner_read);
    daemons_.emplace_back(Words{"/usr/sbin/munged", "--foreground", "--force",
                                "--key-file=" + folder + "/key", "--socket=" + folder + "/munge",
                                "--pid-file=" + folder + "/munge.pid", "--seed-file=" + folder + "/seed"});
    must_run(
        {"cc", "-shared", "-fPIC", source_folder() / "tests/farm_fixtures/loopback_name.c", "-o", "name.so"});
    setenv("LD_PRELOAD", fs::absolute("name.so").c_str(), 1);
    setenv("SLURM_CONF",
           write_file(folder + "/slurm.conf", fmt::format(R"(ClusterName=manx
SlurmctldHost=127.0.0.1
SlurmctldPort={2}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser={0}
SlurmdUser={0}
AuthInfo=socket={1}/munge
StateSaveLocation={1}
SlurmctldPidFile={1}/controller.pid
SlurmdPidFile={1}/%n.pid
SlurmdSpoolDir={1}/%n
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
Licenses=pc-a:1,m3-dead:1,m3-a:1,m3-b:1
NodeName=rack1 NodeHostname=127.0.0.1 Port={3} CPUs=3
NodeName=rack2 NodeHostname=127.0.0.1 Port={4} CPUs=3
PartitionName=farm Nodes=ALL Default=YES State=UP
)",
                                                          getpwuid(getuid())->pw_name, folder, unused_port(),
                                                          unused_port(), unused_port()))
               .c_str(),
           1);
    wait_until([&] { return fs::exists(folder + "/munge"); });
    daemons_.emplace_back(Words{"/usr/sbin/slurmctld", "-D"});
    for (const char* node : {"rack1", "rack2"})
      daemons_.emplace_back(Words{"/usr/sbin/slurmd", "-D", "-N", node});
    wait_until([] {
      return run({"timeout", "5", "sinfo", "--noheader", "--states=idle", "--format=%D"}).output == "2\n";
    });
  }

  ~Slurm() {
    for (auto daemon = daemons_.rbegin(); daemon != daemons_.rend(); ++daemon) {
      daemon->signal(SIGTERM);
      daemon->wait();
    }
    for (const char* name : {"SLURM_CONF", "LD_PRELOAD"}) unsetenv(name);
  }

 private:
  std::list<Command> daemons_;
};

void await_empty_queue() {
  wait_until([] { return run({"squeue", "--noheader"}).output.empty(); });
}

}  // namespace

TEST(farm_on_slurm, tells_the_same_truth, "@slurm") {
  const Scratch scratch;
  const std::string text = troubled_farm([](int board) {
    const std::string node = fmt::format("node = 'rack{}'\n", 1 + board % 2);
    return board == 1 ? node : node + "power_on = 'echo $SLURMD_NODENAME > $MANX_FARM_BOARD.node'";
  });
  const Slurm slurm;
  check_troubled_farm(run(write_farm(text + "[slurm]\narguments = ['--partition=farm']\n")));
  CHECK_EQ(file_text("m3-a.node") + file_text("m3-b.node"), "rack1\nrack2\n");
  await_empty_queue();

  check_chained_builds(run(write_farm(chained_builds() + "[slurm]\n")));

  const Outcome refused = run(write_farm(text + farm_board("m3-c", "qemu-m3")) + Words{"--slurm"});
  CHECK_EQ(refused.status, 2);
  CHECK(has(refused.output, "add m3-c:1 to Licenses="));
}

TEST(farm_on_slurm, shares_boards_with_people_and_frees_them_when_killed, "@slurm") {
  const Scratch scratch;
  const Words farm = write_farm(farm_build("host", "pc", farm_image("moody", "pc")) +
                                farm_board("pc-a", "pc", "node = 'rack1'") +
                                farm_board("m3-a", "pc", "node = 'rack2'") + "[slurm]\n");
  const Slurm slurm;
  {
    Command person({runner_program(), "board", "lease", "pc-a", "--", "sh", "-c",
                    "echo $SLURMD_NODENAME > leased; sleep 600"});
    wait_until([] { return file_text("leased") == "rack1\n"; });
    CHECK(has(call_manx({"board", "list"}).output, "in Slurm job"));
    CHECK_EQ(run(farm).status, 0);
    CHECK_EQ(ask_history("SELECT DISTINCT board FROM results"), "m3-a");
    CHECK(has(must_run({runner_program(), "board", "revoke", "pc-a", "time is up"}), "pc-a was taken from"));
    const Outcome stopped = person.wait();
    CHECK(stopped.status == 3 && has(stopped.output, ": time is up"));
  }
  await_empty_queue();

  must_run({"scontrol", "update", "NodeName=rack2", "State=DOWN", "Reason=test"});
  write_file("wait", "");
  Command killed(farm);
  wait_until([] { return fs::exists("waiting"); });
  killed.signal(SIGKILL);
  await_empty_queue();
  CHECK(has(ask_history("SELECT note FROM boards WHERE run = 2 AND name = 'm3-a'"), "node rack2 is down"));

  write_farm(farm_board("m3-dead", "x", "node = 'rack1'\nport = './gone'") +
             farm_board("m3-b", "x", "node = 'rack1'") + "[slurm]\n");
  CHECK_EQ(must_run({runner_program(), "board", "lease", "x", "--", "printenv", "MANX_FARM_BOARD"}),
           "m3-b\n");
  CHECK(has(call_manx({"board", "list"}).output, "faulty since"));
}
