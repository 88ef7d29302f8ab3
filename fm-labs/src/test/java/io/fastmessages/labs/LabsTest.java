package io.fastmessages.labs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for every lab. */
class LabsTest {
  static Stream<Named<Lab>> labs() {
    return Labs.all().stream().map(lab -> Named.of(lab.name(), lab));
  }

  @ParameterizedTest
  @MethodSource("labs")
  void theSolutionPasses(Lab lab) {
    Attempt.solution(lab).assertPasses();
  }

  @ParameterizedTest
  @MethodSource("labs")
  void theSkeletonFails(Lab lab) {
    Attempt skeleton = Attempt.skeleton(lab);
    assertThat(lab.checks().stream().allMatch(check -> skeleton.check(check.name()).passed()))
        .isFalse();
  }

  @ParameterizedTest
  @MethodSource("labs")
  void theHandoutAndTheSkeletonArePackaged(Lab lab) throws IOException {
    assertThat(new String(lab.read(Lab.HANDOUT), UTF_8))
        .contains("Questions", "lab check " + lab.name());
    assertThat(new String(lab.read(lab.file()), UTF_8)).isEqualTo(Attempt.skeleton(lab).source());
  }

  @ParameterizedTest
  @MethodSource("labs")
  void everyQuestionHasAnAnswer(Lab lab) throws IOException {
    String questions = new String(lab.read(Lab.HANDOUT), UTF_8).split("## Questions", 2)[1];
    String answers = Files.readString(Path.of("../labs/solutions", lab.name(), "ANSWERS.md"));
    assertThat(numbers(answers)).isNotEmpty().isEqualTo(numbers(questions));
  }

  private static List<String> numbers(String text) {
    return Pattern.compile("(?m)^\\d+\\. ")
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .toList();
  }

  @Test
  void noSolutionIsPackaged() {
    assertThat(Lab.class.getResource("/lab-files/solutions")).isNull();
  }
}
