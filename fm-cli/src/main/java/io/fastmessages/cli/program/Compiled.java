package io.fastmessages.cli.program;

import java.util.List;
import java.util.Map;

/**
 * What a source file compiles to: its classes in declared order, and all by binary name.
 *
 * @param tree what else the compiler saw
 */
record Compiled(List<String> topLevelClasses, Map<String, byte[]> classFiles, SourceTree tree) {}
