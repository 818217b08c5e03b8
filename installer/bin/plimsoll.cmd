@echo off
rem Starts Plimsoll on the first Java 25 or later that it finds. PLIMSOLL_JAVA_OPTS adds JVM options.
setlocal
set "FOUND="
call :try "%PLIMSOLL_JAVA_HOME%"
call :try "%JAVA_HOME%"
for %%J in (java.exe) do if not "%%~$PATH:J"=="" call :try "%%~dp$PATH:J.."
for /d %%D in ("%ProgramFiles%\Eclipse Adoptium\*" "%ProgramFiles%\Java\*" "%ProgramFiles%\Microsoft\jdk*" "%USERPROFILE%\.jdks\*") do call :try "%%~D"
if not defined FOUND (
  echo plimsoll: needs Java 25 or later and found none. Install one, or set PLIMSOLL_JAVA_HOME to its folder. 1>&2
  exit /b 2
)
"%FOUND%\bin\java.exe" "@%~dp0..\lib\jvm.options" %PLIMSOLL_JAVA_OPTS% -jar "%~dp0..\lib\plimsoll.jar" %*
exit /b %ERRORLEVEL%

:try
if defined FOUND exit /b
if not exist "%~1\bin\java.exe" exit /b
if not exist "%~1\release" exit /b
for /f "tokens=2 delims==" %%V in ('findstr /b "JAVA_VERSION=" "%~1\release"') do (
  for /f "delims=.-" %%M in (%%V) do if %%M geq 25 set "FOUND=%~1"
)
exit /b
