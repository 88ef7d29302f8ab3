@echo off
rem Starts the fm command from the jars in lib, beside this file.
setlocal DisableDelayedExpansion
set "fm_jar=%~dp0lib\fm-cli.jar"
set "fm_start=io.fastmessages.cli.start.Start"

rem A dry run loads the class, which a Java that is too old cannot.
if not defined JAVA_HOME goto search
set "fm_java=%JAVA_HOME%\bin\java.exe"
"%fm_java%" -cp "%fm_jar%" --dry-run %fm_start% >nul 2>&1
if not errorlevel 1 goto found

:search
set "fm_java=java.exe"
"%fm_java%" -cp "%fm_jar%" --dry-run %fm_start% >nul 2>&1
if not errorlevel 1 goto found
>&2 echo fm: no JDK 25 found. Install one from https://adoptium.net, or point JAVA_HOME at one.
exit /b 1

:found
"%fm_java%" -Xmx32m -XX:TieredStopAtLevel=1 -cp "%fm_jar%" %fm_start% spawn %*
exit /b %errorlevel%
