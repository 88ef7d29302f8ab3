package io.fastmessages.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fastmessages.Encryption;
import io.fastmessages.JoinException;
import io.fastmessages.Settings;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchTest {
  private static final String STEP = "SLURM_STEP_ID=0 SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2";

  private static Map<String, String> environment(String text) {
    return Stream.of(text.split(" ", -1))
        .map(pair -> pair.split("=", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
  }

  private static Launch launch(String text) {
    return Launch.of(environment(text)).orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    STEP + " SLURM_NTASKS=8, srun, 1, 2",
    STEP + " OMPI_COMM_WORLD_RANK=5 OMPI_COMM_WORLD_SIZE=8, mpirun, 5, 8",
    STEP + " PMI_RANK=3 PMI_SIZE=4, mpiexec, 3, 4",
    STEP + " PMI_RANK=1 PMI_SIZE=2 PMI_JOBID=7.0, srun, 1, 2"
  })
  void theInnermostLauncherGivesRankAndSize(String text, String launcher, int rank, int size) {
    assertThat(launch(text))
        .extracting(Launch::launcher, Launch::rank, Launch::size)
        .containsExactly(launcher, rank, size);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HOME=/",
        "SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=8",
        "SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_STEP_ID=4294967290",
        "SLURM_JOB_ID=7 SLURM_PROCID=0 SLURM_NTASKS=8 SLURM_STEP_ID=-6"
      })
  void aBatchScriptOrAnAllocationsShellIsNoLaunch(String text) {
    assertThat(Launch.of(environment(text))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "OMPI_COMM_WORLD_RANK=0, OMPI_COMM_WORLD_SIZE is not set",
    "PMI_RANK=x PMI_SIZE=2, PMI_RANK is 'x'",
    "PMI_RANK=2 PMI_SIZE=2, not below PMI_SIZE",
    "PMI_ID=0 PMI_PORT=a:1, -pmi-port"
  })
  void anIncompleteLaunchIsNeverAJobOfOne(String text, String message) {
    assertThatThrownBy(() -> launch(text))
        .isInstanceOf(JoinException.class)
        .hasMessageContaining(message);
  }

  @Test
  void ranksOfOneStepShareAnIdThatNoOtherStepHas() {
    assertThat(launch(STEP).id())
        .isEqualTo(launch(STEP.replace("PROCID=1", "PROCID=0")).id())
        .isNotEqualTo(launch(STEP.replace("STEP_ID=0", "STEP_ID=1")).id())
        .isNotEqualTo(launch(STEP + " SLURM_JOB_ID=8").id());
  }

  @Test
  void aRankNamesAllThatItLacks() {
    assertThatThrownBy(() -> LaunchedRank.join(launch(STEP), Map.of()))
        .hasMessageContainingAll("srun", "rank 1 of 2", "FM_JOB_DIR", "fm-nic-net");
  }

  @Test
  void settingsAreReadAsPeopleTypeThem() {
    Settings settings = LaunchedRank.settings(" encryption = OFF, silence_timeout_ms=5000\r\n");
    assertThat(settings.encryption()).isEqualTo(Encryption.OFF);
    assertThat(settings.silenceTimeout()).hasMillis(5000);
    assertThatThrownBy(() -> LaunchedRank.settings("encrypton=off"))
        .hasMessageContainingAll("FM_SETTINGS", "the nearest is 'encryption'");
    assertThatThrownBy(() -> LaunchedRank.settings("off")).hasMessageContaining("key=value");
  }
}
