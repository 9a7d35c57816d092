#include "server/game/authority.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <ranges>

#include "protocol/scene_json.hpp"
#include "server/game/committer.hpp"
#include "server/game/desk.hpp"
#include "server/game/game.hpp"
#include "server/scenes/built_in.hpp"
#include "server/store/folder.hpp"
#include "server/usage_error.hpp"

namespace ballworld::server::game {
namespace {

constexpr std::string_view kFirstScene = "arcade";
/// A slow disk stops the world quietly for this long before viewers are told.
constexpr std::uint64_t kQuietHoldTurns = 2 * kTurnsPerSecond;

std::string link_for_host(std::string url, std::string_view token) {
  if (!url.ends_with('/')) url += '/';
  return url + "host#token=" + boost::urls::encode(token, boost::urls::unreserved_chars);
}

/// Fewer commands while the store is behind, so that a flood slows itself and not the world.
std::size_t command_budget(std::size_t uncommitted_turns) {
  return kMaxCommandsPerTurn / std::clamp<std::size_t>(uncommitted_turns, 1, 5);
}

}  // namespace

struct Authority::State {
  State(std::unique_ptr<store::Folder> held, Recovered recovered, const AuthorityOptions& options)
      : folder(std::move(held)),
        identity(recovered.saved.identity),
        tokens(identity.secret, options.host_token.value_or(identity.host_token)),
        ids(recovered.saved.world.player_ceiling),
        writer(folder->database()),
        reader(folder->database()),
        feed(folder->database(), presences, identity.world, options.snapshot_rate),
        game(std::move(recovered),
             {options.seed, options.engine, options.snapshot_rate, options.errands},
             {tokens, ids, presences, reader}) {}

  /// Answers commands without a turn, keeping back those that must wait for one.
  std::vector<Reply> refuse(std::vector<Command> commands, const Error& why,
                            std::uint64_t durable_clock) {
    std::vector<Reply> replies;
    for (Command& command : commands) {
      if (auto reply = game.refuse(command, why, durable_clock)) {
        replies.push_back(std::move(*reply));
      } else if (deferred.size() < kMaxQueuedCommands) {
        deferred.push_back(std::move(command));
      } else {
        replies.push_back(refusal_of(command, why));
      }
    }
    return replies;
  }

  std::vector<Command> take_commands(std::size_t limit, Now now) {
    std::vector<Command> commands = queue.take(limit, now.seconds);
    commands.append_range(std::views::as_rvalue(deferred));
    deferred.clear();
    return commands;
  }

  std::unique_ptr<store::Folder> folder;
  store::Identity identity;
  Tokens tokens;
  PlayerIds ids;
  Presences presences;
  store::Writer writer;  // it closes last, and so folds the log into the database
  store::Reader reader;
  Feed feed;
  Committer committer{writer, feed, ids};
  CommandQueue queue{tokens};
  Game game;
  std::vector<Command> deferred;
  std::uint64_t turns_held = 0;
};

Authority::Authority(AuthorityOptions options, Now now) {
  auto folder = std::make_unique<store::Folder>(options.data);
  const std::filesystem::path database = folder->database();
  try {
    Recovered recovered(folder->load(), options.engine);
    const bool first = !recovered.arena;
    state_ = std::make_unique<State>(std::move(folder), std::move(recovered), options);

    store::Identity& identity = state_->identity;
    identity.host_link =
        link_for_host(options.url, options.host_token.value_or(identity.host_token));
    if (first && !options.scene) options.scene = built_in_scene(kFirstScene).value();
    if (options.scene) {
      // The stored one is written afresh, since another release may have laid it out otherwise.
      const auto before = protocol::parse_scene(identity.scene_option);
      identity.scene_option = protocol::write_scene(*options.scene);
      if (!first && before && protocol::write_scene(*before) == identity.scene_option) {
        options.scene.reset();
      }
    }
    Turn opening = state_->game.start(now, std::move(options.scene));
    const store::Batch batch = *std::exchange(opening.batch, std::nullopt);
    state_->writer.commit(std::array{&batch}, &identity);
    state_->ids.allow(batch.world.player_ceiling);
    state_->committer.add(std::move(opening));
  } catch (const UsageError&) {
    throw;
  } catch (const std::logic_error& error) {
    store::refuse_as_damaged(database, error.what());
  } catch (const std::runtime_error& error) {
    throw UsageError(fmt::format("cannot use {}: {}", database.string(), error.what()));
  }
}

Authority::~Authority() = default;

CommandPort& Authority::commands() {
  return state_->queue;
}

FeedPort& Authority::feed() {
  return state_->feed;
}

Authority::Answerer Authority::open_desk() {
  State& state = *state_;
  const auto desk = std::make_shared<Desk>(state.folder->database(), state.tokens, state.ids,
                                           state.presences, state.feed);
  return [desk](const Query& query) { return desk->answer(query); };
}

const std::string& Authority::host_link() const {
  return state_->identity.host_link;
}

const sim::World& Authority::world() const {
  return state_->game.world();
}

void Authority::turn(Now now, const std::function<TickStats()>& measure) {
  State& state = *state_;
  const auto stats = [&] {
    TickStats measured = measure();
    measured.queue_depth = static_cast<std::uint32_t>(state.queue.size());
    return measured;
  };
  state.presences.set_time(now.seconds);

  const Committer::Backlog backlog = state.committer.backlog();
  if (!backlog.failure && backlog.turns < kMaxUncommittedTurns) {
    state.turns_held = 0;
    auto commands =
        state.take_commands(state.game.is_busy() ? 0 : command_budget(backlog.turns), now);
    Turn played = state.game.turn(now, commands);
    played.update.stats = stats();
    state.committer.add(std::move(played));
  } else if (backlog.failure || ++state.turns_held > kQuietHoldTurns) {
    const Error why{ErrorCode::unavailable, "the world is on hold until the server can save: " +
                                                backlog.failure.value_or("the disk is too slow")};
    auto replies =
        state.refuse(state.queue.take(kMaxQueuedCommands, now.seconds), why, backlog.durable_clock);
    state.feed.hold(why.message, std::move(replies), stats());
  }
}

void Authority::stop(Now now) {
  State& state = *state_;
  state.queue.close();
  Turn last = state.game.stop(now);
  do {
    // These replies follow the last commit, so every receipt is durable by then.
    auto replies = state.refuse(state.take_commands(SIZE_MAX, now), stopping(), UINT64_MAX);
    last.update.replies.append_range(std::views::as_rvalue(replies));
  } while (state.queue.size() > 0);
  state.committer.add(std::move(last));
}

bool Authority::commit() {
  return state_->committer.commit();
}

}  // namespace ballworld::server::game
