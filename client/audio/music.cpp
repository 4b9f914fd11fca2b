#include "client/audio/music.hpp"

#include <map>
#include <sstream>

#include "client/audio/synth.hpp"

namespace stackrun::audio {
namespace {

constexpr int steps_per_bar = 16;
constexpr float loudness = 1.3F;

/// A part is words that share each bar equally, and repeats until the tune ends. A word is a note such as
/// `A4`; a digit, for that note of the bar's chord counting up from its root; `x` for the tone's own pitch;
/// `-` to hold; or `.` to rest.
struct Part {
  Tone tone;  ///< Its length is how long a note rings on past its words. Its pitch is added to a chord's.
  int words_per_bar = steps_per_bar;
  std::string_view words;
  float pan = 0;
  bool echoes = false;
  int first_bar = 0;
};

struct Song {
  std::string_view name;
  float beats_per_minute = 120;
  std::string_view chords;  ///< A root for each bar. Chords keep to the white keys.
  std::vector<Part> parts;
};

constexpr Tone kick{Wave::sine, 50, 0.07F, 0.36F, -26};
constexpr Tone snare{Wave::noise, 112, 0.06F, 0.15F, -8};
constexpr Tone hat{Wave::hiss, 127, -0.05F, 0.05F};
constexpr Tone bass{
    .wave = Wave::square, .pitch = 0, .length_s = 0, .gain = 0.17F, .sustain = 0.4F, .brightness = 3};
constexpr Tone pad{.wave = Wave::saw,
                   .pitch = 12,
                   .length_s = 0.3F,
                   .gain = 0.045F,
                   .sustain = 0.9F,
                   .attack_s = 0.4F,
                   .brightness = 2};
constexpr Tone pluck{Wave::triangle, 24, 0.12F, 0.075F};
constexpr Tone bells{Wave::bell, 0, 0.7F, 0.15F};
constexpr Tone saw_lead{.wave = Wave::saw,
                        .length_s = 0.04F,
                        .gain = 0.14F,
                        .sustain = 0.5F,
                        .attack_s = 0.008F,
                        .brightness = 3};
constexpr Tone square_lead{.wave = Wave::square,
                           .length_s = 0.03F,
                           .gain = 0.11F,
                           .sustain = 0.45F,
                           .attack_s = 0.005F,
                           .brightness = 3};

std::vector<Part> with_pads(std::vector<Part> parts) {
  parts.push_back({pad, 1, "0", 0});
  parts.push_back({pad, 1, "1", -0.7F});
  parts.push_back({pad, 1, "2", 0.7F});
  return parts;
}

Song menu_song() {
  return {"menu", 92, "F2 C3 D3 A2  F2 C3 G2 G2  F2 G2 E2 A2  D3 F2 G2 G2",
          with_pads({{{.wave = Wave::sine,
                       .pitch = 0,
                       .length_s = 0,
                       .gain = 0.17F,
                       .sustain = 0.5F,
                       .attack_s = 0.02F},
                      8,
                      "0 - - - - 0 - -"},
                     {pluck, 8, "0 2 3 4 . 3 2 1", -0.4F, true},
                     {bells, 8,
                      "A4 - C5 - E5 - - D5   E5 - - - G4 - - -   F4 - A4 - D5 - - C5   C5 - - - . . . . "
                      "A4 - C5 - E5 - G5 -   E5 - - D5 C5 - - -   D5 - - B4 G4 - A4 -   B4 - - - . . . . "
                      "A5 - - G5 E5 - C5 -   D5 - - E5 G5 - - -   G5 - E5 - B4 - D5 -   C5 - - - . . A4 C5 "
                      "F5 - - E5 D5 - A4 -   C5 - - D5 E5 - - -   D5 - - - B4 - G4 -   . . . . . . . .",
                      0.2F, true},
                     {{Wave::sine, 46, 0, 0.2F, -20}, 16, "x . . . . . . . . . x . . . . .", 0, false, 8},
                     {{Wave::hiss, 127, -0.08F, 0.025F}, 16, ". . x . . . x x", 0.4F, false, 4}})};
}

Song tetris_song() {
  return {
      "Tetris", 138, "A2 A2 F2 G2  A2 A2 F2 E2  A2 C3 F2 G2  A2 C3 D3 E2  F2 G2 A2 C3  F2 G2 E2 E2",
      with_pads({{kick, 16, "x . . ."},
                 {snare, 16, ". . . . x . . . . . . . x . . .  . . . . x . . . . . . . x . . x", 0, false, 4},
                 {hat, 16, ". . x . . . x . . . x . . x x .", 0.3F},
                 {bass, 16, ". . 0 0 . . 0 3 . . 0 0 . 0 3 ."},
                 {pluck, 16, "0 2 3 0 2 4 0 2 3 0 2 5 4 3 2 1", -0.5F, true},
                 {saw_lead, 8,
                  "A4 - - E5 - - D5 E5   C5 - - A4 - - . G4   A4 - - F5 - - E5 F5   D5 - - B4 - - . . "
                  "A4 - - E5 - - D5 E5   G5 - - E5 - - . D5   C5 - - A4 - C5 D5 -   B4 - - - - - . . "
                  "E5 - A5 - G5 E5 - D5   E5 - - G5 - - . .   F5 - A5 - G5 F5 - C5   D5 - - G5 - - . . "
                  "E5 - A5 - G5 E5 - D5   E5 - - C6 - - B5 G5   A5 - - F5 - D5 F5 -   E5 - - - - - . . "
                  "C5 - - F5 - - A5 -   B5 - - G5 - - D5 -   C6 - - B5 - - A5 -   G5 - - E5 - - . . "
                  "A5 - - F5 - - C5 -   D5 - - G5 - - B5 -   B5 - - G5 - - E5 -   - - - - . . . .",
                  0.15F, true}})};
}

Song platformer_song() {
  return {"platformer", 152, "C3 G2 A2 F2  C3 G2 F2 G2  C3 E2 F2 C3  D3 A2 F2 G2  A2 F2 C3 G2  A2 F2 G2 G2",
          with_pads({{kick, 16, "x . . . . . x . x . . . . . . ."},
                     {snare, 16, ". . . . x . . . . . . . x . . .  . . . . x . . . . . x . x . . ."},
                     {hat, 16, "x . x x", -0.3F},
                     {bass, 16, "0 - . 0 . . 3 . 0 - . 0 . 2 3 ."},
                     {pluck, 8, "3 2 4 2 5 2 4 2", 0.5F, true, 4},
                     {square_lead, 8,
                      "G4 C5 . E5 - D5 C5 .   D5 - G5 - . D5 B4 .   C5 E5 . A5 - G5 E5 .   F5 - - C5 - . . . "
                      "G4 C5 . E5 - D5 C5 .   D5 - G5 - . A5 B5 .   A5 - F5 - C5 D5 . E5   D5 - - - . . . . "
                      "E5 - G5 . C6 - G5 .   B5 - G5 E5 - . . .   A5 - F5 . C5 F5 A5 .   G5 - - E5 - . . . "
                      "F5 - A5 . D6 - A5 .   C6 - A5 E5 - . . .   F5 G5 A5 . C6 - A5 .   G5 - - - . . . . "
                      "A4 - - C5 - - E5 -   F5 - - E5 - - C5 -   E5 - - G5 - - C5 -   D5 - - - . . B4 . "
                      "A4 - - C5 - - E5 -   A5 - - G5 - - F5 -   G5 - D5 . G5 A5 B5 -   - - . . . . . .",
                      -0.15F, true}})};
}

Song song_for(Tune tune) {
  return std::array{menu_song, tetris_song, platformer_song}[static_cast<int>(tune)]();
}

std::vector<std::string> split(std::string_view text) {
  std::vector<std::string> words;
  std::istringstream stream{std::string(text)};
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

/// The pitch of the white key that is `keys_up` above a note such as `A4`.
int white_key(std::string_view note, int keys_up = 0) {
  constexpr std::array semitones{0, 2, 4, 5, 7, 9, 11};
  const int key = static_cast<int>(std::string_view("CDEFGAB").find(note[0])) + keys_up;
  return 12 * (note[1] - '0' + 1 + key / 7) + semitones[key % 7];
}

float pitch_of(std::string_view word, const Tone& tone, std::string_view chord) {
  if (word == "x") return tone.pitch;
  if (word.size() > 1) return static_cast<float>(white_key(word));
  const int degree = word[0] - '0';
  return tone.pitch + static_cast<float>(white_key(chord, degree / 3 * 7 + degree % 3 * 2));
}

/// Adds a sound to a stereo loop. What runs past the end comes round to the start.
void add_to_loop(std::vector<float>& loop, std::span<const float> sound, std::size_t frame, float gain,
                 float pan) {
  const float left = loudness * gain * std::min(1.0F, 1 - pan);
  const float right = loudness * gain * std::min(1.0F, 1 + pan);
  std::size_t at = 2 * frame % loop.size();
  for (const float value : sound) {
    loop[at] += value * left;
    loop[at + 1] += value * right;
    at = at + 2 < loop.size() ? at + 2 : 0;
  }
}

void add_part(std::vector<float>& loop, const Part& part, const std::vector<std::string>& chords,
              int step_frames) {
  const std::vector<std::string> words = split(part.words);
  const int word_frames = step_frames * steps_per_bar / part.words_per_bar;
  const int word_count = static_cast<int>(chords.size()) * part.words_per_bar;
  std::map<std::pair<float, int>, std::vector<float>> notes;  // Each distinct note is synthesised once.
  for (int i = part.first_bar * part.words_per_bar; i < word_count; ++i) {
    const std::string& word = words[i % words.size()];
    if (word == "." || word == "-") continue;
    int held = 1;
    while (words[(i + held) % words.size()] == "-") ++held;
    Tone tone = part.tone;
    tone.pitch = pitch_of(word, tone, chords[i / part.words_per_bar]);
    tone.length_s += static_cast<float>(held * word_frames) / sample_rate_hz;
    std::vector<float>& note = notes[{tone.pitch, held}];
    if (note.empty()) add_tone(note, tone);
    add_to_loop(loop, note, i * word_frames, 1, part.pan);
    if (part.echoes) {
      add_to_loop(loop, note, i * word_frames + 3 * step_frames, 0.3F, -0.8F);
      add_to_loop(loop, note, i * word_frames + 6 * step_frames, 0.16F, 0.8F);
    }
  }
}

}  // namespace

std::string_view tune_name(Tune tune) { return song_for(tune).name; }

platform::Samples synthesise(Tune tune) {
  const Song song = song_for(tune);
  const std::vector<std::string> chords = split(song.chords);
  const int step_frames = sample_count(60 / song.beats_per_minute / 4);
  std::vector<float> loop(2 * chords.size() * steps_per_bar * step_frames);
  for (const Part& part : song.parts) add_part(loop, part, chords, step_frames);
  return to_samples(loop, 2);
}

}  // namespace stackrun::audio
