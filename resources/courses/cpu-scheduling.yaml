# This course is model-written and has not yet been reviewed by a teacher.
title: CPU scheduling
description: How an operating system shares the processor among processes, for a first undergraduate course.
settings:
  word_bank: yes

relations:
  # Vague relations. Using one in place of another relation is never marked wrong.
  uses:
    aliases: [makes use of, employs, works with, applies, utilises, utilizes, can use]
    inverse: [is used by, is used in, is employed by, is applied by]
    distinct: no
  depends on:
    aliases: [needs, requires, relies on, is dependent on, is based on]
    inverse: [is needed for, is needed by, is required by, is required for]
    distinct: no
  affects:
    aliases: [influences, has an effect on, impacts, alters]
    inverse: [is affected by, is influenced by, varies with]
    distinct: no
  controls:
    aliases: [manages, regulates, governs, is in charge of, looks after]
    inverse: [is controlled by, is managed by, is regulated by, is governed by]
    distinct: no
  describes:
    aliases: [measures, is a measure of, represents, characterises, characterizes, evaluates, tells us about]
    inverse: [is described by, is represented by, is characterised by, is characterized by, is evaluated by, is judged by]
    distinct: no
  is defined using:
    aliases: [is defined by, is defined in terms of, is measured using, is measured from]
    inverse: [helps to define, defines, is used to define, is used to measure]
    distinct: no
  contrasts with:
    aliases: [differs from, is different from, is unlike, is not the same as, is the opposite of]
    symmetric: yes
    inherited: no
    distinct: no

  # Sharp relations.
  increases:
    aliases: [raises, adds to, boosts, lengthens, pushes up, maximises, maximizes]
    inverse: [is increased by, is raised by, is boosted by, rises with, goes up with]
    overlaps: [can cause, is a kind of, is a part of]
  reduces:
    aliases: [lowers, decreases, cuts, shortens, lessens, minimises, minimizes]
    inverse: [is reduced by, is lowered by, is decreased by, is minimised by, is minimized by, falls with]
    overlaps: [prevents, is a part of]
  can cause:
    aliases: [causes, may cause, leads to, can lead to, results in, triggers, gives rise to, suffers from, can suffer from]
    inverse: [can be caused by, is caused by, results from, is triggered by, is due to, is a result of]
    overlaps: [is a kind of, is a part of, carries out, normally leads straight to, moves a process into]
    inherited: no
  prevents:
    aliases: [avoids, rules out, solves, eliminates, guards against, is a solution to, forbids]
    inverse: [is prevented by, is avoided by, is solved by, is ruled out by]
  selects:
    aliases: [chooses, picks, decides on, picks out]
    inverse: [is selected by, is chosen by, is picked by]
    overlaps: [orders processes by, carries out, holds, is a part of]
  carries out:
    aliases: [performs, executes, runs, does]
    inverse: [is carried out by, is performed by, is executed by, is run by, is done by, runs on, executes on]
    overlaps: [is a kind of, is a part of, holds, normally leads straight to]
  holds:
    aliases: [stores, keeps, records, saves, lists, keeps track of]
    inverse: [is held in, is stored in, is kept in, is recorded in, is saved in, waits in]
    overlaps: [is a part of, normally leads straight to, moves a process into]
  orders processes by:
    aliases: [schedules by, chooses by, selects by, picks by, sorts by, orders by, ranks processes by, orders jobs by]
    inverse: [sets the order in, decides the order in, determines the order in]
    overlaps: [is a part of, estimates, reduces]
    inherited: no
  estimates:
    aliases: [predicts, forecasts, approximates, guesses, is used to predict, is used to estimate]
    inverse: [is estimated by, is predicted by, is approximated by, is forecast by]
    overlaps: [is a part of]
  # The transitions of the five-state model, which leaves out a process being killed.
  normally leads straight to:
    aliases: [leads straight to, changes to, can change to, goes to, moves to, transitions to, becomes]
    inverse: [is normally entered straight from, is entered from, directly follows]
    inherited: no
    complete: yes
  moves a process into:
    aliases: [moves a process to, puts a process in, puts a process into, sends a process to, returns a process to]
    inverse: [is entered because of, is entered through, is entered on, is reached through]
    overlaps: [normally leads straight to, selects]
    inherited: no

concepts:
  # Processes
  operating system:
    topic: Processes
    mention: the operating system
    aliases: [OS]
    description: The software that shares out a computer's hardware and provides services to applications.
  CPU:
    topic: Processes
    mention: the CPU
    aliases: [processor, central processing unit]
    description: The hardware that fetches and executes instructions.
  program:
    topic: Processes
    mention: a program
    aliases: [programme, computer program]
    description: A passive list of instructions, usually stored in a file.
  process:
    topic: Processes
    mention: a process
    aliases: [job, task]
    description: A program in execution, together with its memory and other resources.
  thread:
    topic: Processes
    mention: a thread
    aliases: [thread of execution, thread of control]
    description: One flow of execution, with its own registers and stack, inside a shared address space.
  process control block:
    topic: Processes
    mention: a process control block
    aliases: [PCB, task control block, process descriptor]
    description: The record in which the kernel keeps what it knows about one process.
  program counter:
    topic: Processes
    mention: the program counter
    aliases: [PC, instruction pointer]
    description: The address of the next instruction to execute, kept in a register.
  process state:
    topic: Processes
    mention: a process state
    aliases: [state, process status]
    description: The stage of its life cycle that a process is in at a given moment.
  new state:
    topic: Processes
    mention: the new state
    aliases: [new, created, created state]
    description: The stage in which a process is being set up and has not yet been admitted.
  ready state:
    topic: Processes
    mention: the ready state
    aliases: [ready, runnable, runnable state]
    description: The stage in which a process lacks nothing but a processor.
  running state:
    topic: Processes
    mention: the running state
    aliases: [running, executing, run state]
    description: The stage in which a processor is executing a process's instructions.
  waiting state:
    topic: Processes
    mention: the waiting state
    aliases: [waiting, blocked, blocked state, wait state]
    description: The stage in which a process cannot go on until some event has happened.
  terminated state:
    topic: Processes
    mention: the terminated state
    aliases: [terminated, exit state, finished state]
    description: The stage in which a process has finished for good.
  I/O request:
    topic: Processes
    mention: an I/O request
    aliases: [IO request, input/output request, blocking I/O call]
    description: A call that asks a device to transfer data and blocks the caller until that is done.
  I/O completion:
    topic: Processes
    aliases: [IO completion, input/output completion, end of I/O]
    description: The event of a device finishing a transfer that a process asked for.
  CPU burst:
    topic: Processes
    mention: a CPU burst
    aliases: [processor burst, compute burst]
    description: A stretch of computation between one wait for a device and the next.
  I/O burst:
    topic: Processes
    mention: an I/O burst
    aliases: [IO burst, input/output burst]
    description: A stretch during which a process waits for a device and does no computation.
  CPU-bound process:
    topic: Processes
    mention: a CPU-bound process
    aliases: [CPU-bound, CPU-bound job, compute-bound process, processor-bound process, CPU-intensive process]
    description: A job that computes for long stretches and seldom uses a device.
  I/O-bound process:
    topic: Processes
    mention: an I/O-bound process
    aliases: [I/O-bound, IO-bound process, I/O-bound job, I/O-intensive process]
    description: A job that computes only briefly between its many waits for devices.

  # Schedulers and switching
  scheduler:
    topic: Schedulers and switching
    mention: a scheduler
    aliases: [OS scheduler]
    description: Any part of the kernel that decides which process gets a resource next.
  short-term scheduler:
    topic: Schedulers and switching
    mention: the short-term scheduler
    aliases: [CPU scheduler, STS, low-level scheduler]
    description: The kernel code that decides, many times a second, which ready process runs next.
  medium-term scheduler:
    topic: Schedulers and switching
    mention: the medium-term scheduler
    aliases: [mid-term scheduler, MTS, swapper]
    description: The kernel code that decides which processes leave memory for a while and which return.
  long-term scheduler:
    topic: Schedulers and switching
    mention: the long-term scheduler
    aliases: [job scheduler, admission scheduler, LTS, high-level scheduler]
    description: The kernel code that decides which submitted jobs are admitted to memory.
  dispatcher:
    topic: Schedulers and switching
    mention: the dispatcher
    aliases: [despatcher, CPU dispatcher]
    description: The kernel code that hands the processor to a process once it has been chosen.
  ready queue:
    topic: Schedulers and switching
    mention: the ready queue
    aliases: [run queue, ready list]
    description: The collection of processes that could run as soon as a processor is free.
  device queue:
    topic: Schedulers and switching
    mention: a device queue
    aliases: [I/O queue, IO queue, I/O device queue]
    description: The list of processes waiting for one disk, printer or other peripheral.
  context switch:
    topic: Schedulers and switching
    mention: a context switch
    aliases: [context switching, process switch, task switch]
    description: Saving the registers of one process and loading those of another.
    needs_all: [process control block, program counter]
  dispatch latency:
    topic: Schedulers and switching
    aliases: [dispatcher latency, dispatch delay]
    description: The time it takes to stop one process and start the next.
  overhead:
    topic: Schedulers and switching
    aliases: [system overhead, CPU overhead]
    description: Processor time lost to running the system instead of doing the users' work.
  interrupt:
    topic: Schedulers and switching
    mention: an interrupt
    aliases: [interrupt request, IRQ, interrupt signal]
    description: A signal that makes the processor break off and run a kernel handler.
  timer interrupt:
    topic: Schedulers and switching
    mention: a timer interrupt
    aliases: [clock interrupt, timer tick, clock tick]
    description: A signal from the hardware clock that gives control back to the kernel after a set interval.
  preemption:
    topic: Schedulers and switching
    aliases: [preempting, process preemption]
    description: Taking the processor away from a process that could have gone on running.
  swapping:
    topic: Schedulers and switching
    aliases: [process swapping, swap]
    description: Moving a whole process from memory to disk and bringing it back later.
  degree of multiprogramming:
    topic: Schedulers and switching
    mention: the degree of multiprogramming
    aliases: [multiprogramming level, level of multiprogramming, MPL]
    description: The number of processes in memory at once.

  # Measuring a schedule
  scheduling criterion:
    topic: Measuring a schedule
    mention: a scheduling criterion
    aliases: [scheduling criteria, scheduling metric, performance metric, performance measure]
    description: A yardstick for comparing ways of sharing the processor.
  CPU utilisation:
    topic: Measuring a schedule
    aliases: [CPU utilization, utilisation, utilization, processor utilisation, processor utilization, CPU usage]
    description: The fraction of the time for which the processor is busy.
  throughput:
    topic: Measuring a schedule
    aliases: [completion rate, system throughput]
    description: The number of processes finished in a unit of time.
  turnaround time:
    topic: Measuring a schedule
    aliases: [TAT, turnaround]
    description: How long a process takes from being submitted to being finished.
    needs_all: [arrival time, completion time]
  waiting time:
    topic: Measuring a schedule
    aliases: [wait time, WT, average waiting time, mean waiting time]
    description: How long a process spends in the ready queue in all, usually averaged over the processes.
  response time:
    topic: Measuring a schedule
    aliases: [time to first response, average response time]
    description: How long a process takes from being submitted to first getting the processor.
  fairness:
    topic: Measuring a schedule
    aliases: [fair sharing]
    description: How far comparable processes get comparable shares of the processor.
  arrival time:
    topic: Measuring a schedule
    aliases: [time of arrival, submission time]
    description: The moment at which a process first joins the ready queue.
  completion time:
    topic: Measuring a schedule
    aliases: [finish time, finishing time, exit time, CT]
    description: The moment at which a process finishes.
  burst time:
    topic: Measuring a schedule
    aliases: [burst length, CPU burst time, CPU burst length, service time, execution time, BT]
    description: How long a process needs the processor for before it next blocks or finishes.
  remaining time:
    topic: Measuring a schedule
    aliases: [remaining burst time, time remaining, time left]
    description: How much of its current burst a process has still to run.

  # Classic algorithms
  scheduling algorithm:
    topic: Classic algorithms
    mention: a scheduling algorithm
    aliases: [scheduling policy, scheduling discipline, CPU scheduling algorithm]
    description: A rule for deciding which ready process runs next, and for how long.
  preemptive scheduling:
    topic: Classic algorithms
    aliases: [preemptive, preemptive algorithm, preemptive scheduling algorithm, preemptive policy]
    description: Any policy under which a process can lose the processor while it still wants it.
  non-preemptive scheduling:
    topic: Classic algorithms
    aliases: [non-preemptive, non-preemptive algorithm, non-preemptive scheduling algorithm, cooperative scheduling]
    description: Any policy under which a process keeps the processor until it blocks, yields or finishes.
  FCFS:
    topic: Classic algorithms
    aliases: [first come first served, first come first serve, "first-come, first-served", FIFO, first in first out, FCFS scheduling]
    description: The policy that runs processes in the order in which they became ready.
  SJF:
    topic: Classic algorithms
    aliases: [shortest job first, shortest job next, SJN, shortest process next, SPN, SJF scheduling]
    description: The policy that gives the processor to the process whose next burst is shortest.
  SRTF:
    topic: Classic algorithms
    aliases: [shortest remaining time first, shortest remaining time, shortest remaining time next, SRT, preemptive SJF, STCF]
    description: The policy that always runs the process with least left to do, even if that displaces another.
    needs_all: [SJF, preemption]
  round robin:
    topic: Classic algorithms
    aliases: [RR, round robin scheduling, round robin algorithm]
    description: The policy that gives each ready process a turn of limited length, in rotation.
  time quantum:
    topic: Classic algorithms
    mention: the time quantum
    aliases: [quantum, time slice, quanta, time quanta]
    description: The longest that a process may run in one turn.
  convoy effect:
    topic: Classic algorithms
    mention: the convoy effect
    aliases: [convoy, convoy problem, convoy phenomenon]
    description: Many short processes being held up behind one long one.
  exponential averaging:
    topic: Classic algorithms
    aliases: [exponential average, exponential smoothing, exponential moving average, EWMA]
    description: Forecasting the next value as a weighted mix of the latest value and the previous forecast.

  # Priorities and deadlines
  priority:
    topic: Priorities and deadlines
    aliases: [process priority, priority level]
    description: A rank that says how strong a claim a process has to the processor.
  priority scheduling:
    topic: Priorities and deadlines
    aliases: [priority-based scheduling, priority algorithm, priority scheduling algorithm]
    description: Any policy that gives the processor to the highest-ranked ready process.
  starvation:
    topic: Priorities and deadlines
    aliases: [indefinite blocking, indefinite postponement, process starvation]
    description: A ready process being passed over again and again, with no limit to its wait.
    needs_any: [priority scheduling, SJF, multilevel queue]
  ageing:
    topic: Priorities and deadlines
    aliases: [aging, priority ageing, priority aging]
    description: Gradually promoting a process for as long as it is kept waiting.
  multilevel queue:
    topic: Priorities and deadlines
    mention: a multilevel queue
    aliases: [MLQ, multilevel queue scheduling]
    description: A policy that puts each process permanently in one of several ranked ready lists.
  multilevel feedback queue:
    topic: Priorities and deadlines
    mention: a multilevel feedback queue
    aliases: [MLFQ, MFQ, multilevel feedback queue scheduling, feedback scheduling]
    description: A policy that moves processes between ranked ready lists according to how they behave.
  priority inversion:
    topic: Priorities and deadlines
    aliases: [priority inversion problem, unbounded priority inversion]
    description: An urgent task being held up by middling ones that keep a lowly task from releasing a lock it needs.
  priority inheritance:
    topic: Priorities and deadlines
    aliases: [priority inheritance protocol, PIP, priority donation]
    description: Lending the holder of a lock the rank of the most urgent task that is waiting for it.
  real-time scheduling:
    topic: Priorities and deadlines
    aliases: [real-time algorithm, real-time scheduling algorithm, RT scheduling]
    description: Any policy whose aim is that tasks finish by set moments.
  rate-monotonic scheduling:
    topic: Priorities and deadlines
    aliases: [rate monotonic, RMS, RM, rate-monotonic algorithm]
    description: The policy that gives each repeating task a fixed rank, higher the more often it repeats.
  EDF:
    topic: Priorities and deadlines
    aliases: [earliest deadline first, EDF scheduling, earliest deadline first scheduling]
    description: The policy that always runs the ready task that is due soonest.
  deadline:
    topic: Priorities and deadlines
    aliases: [due time, task deadline]
    description: The moment by which a task must have finished.
  period:
    topic: Priorities and deadlines
    aliases: [task period, period length]
    description: The fixed interval between one release of a repeating task and the next.

  # Multiprocessors
  multiprocessor scheduling:
    topic: Multiprocessors
    aliases: [multiple-processor scheduling, multi-CPU scheduling]
    description: Deciding where, as well as when, each process runs on a machine with several CPUs.
  load balancing:
    topic: Multiprocessors
    aliases: [load balance, workload balancing]
    description: Keeping work evenly spread over the processors.
  process migration:
    topic: Multiprocessors
    aliases: [migration, task migration]
    description: The move of a task from one processor to another.
  push migration:
    topic: Multiprocessors
    aliases: [work pushing]
    description: A regular check that moves tasks from overloaded processors to less busy ones.
  pull migration:
    topic: Multiprocessors
    aliases: [work stealing]
    description: An idle processor taking a waiting task from a busy one.
  processor affinity:
    topic: Multiprocessors
    aliases: [CPU affinity, affinity, cache affinity]
    description: The preference for keeping a process on the CPU where it last ran.
  cache miss:
    topic: Multiprocessors
    mention: a cache miss
    aliases: [CPU cache miss]
    description: An access that must go to slower memory because the data is not in the processor's fast store.

links:
  # Processes
  - [operating system, controls, process]
  - [operating system, controls, CPU]
  - [CPU, carries out, process]
  - [CPU, carries out, thread]
  - [process, carries out, program]
  - [thread, is a part of, process]
  - [thread, uses, program counter]
  - [process control block, describes, process]
  - [process control block, holds, program counter]
  - [process control block, holds, process state]
  - [process state, describes, process]
  - [new state, is a kind of, process state]
  - [ready state, is a kind of, process state]
  - [running state, is a kind of, process state]
  - [waiting state, is a kind of, process state]
  - [terminated state, is a kind of, process state]
  - [new state, normally leads straight to, ready state]
  - [ready state, normally leads straight to, running state]
  - [running state, normally leads straight to, ready state]
  - [running state, normally leads straight to, waiting state]
  - [running state, normally leads straight to, terminated state]
  - [waiting state, normally leads straight to, ready state]
  - [I/O request, moves a process into, waiting state]
  - [I/O completion, moves a process into, ready state]
  - [I/O request, can cause, I/O burst]
  - [CPU burst, is a part of, process]
  - [I/O burst, is a part of, process]
  - [CPU-bound process, is a kind of, process]
  - [I/O-bound process, is a kind of, process]
  - [CPU-bound process, contrasts with, I/O-bound process]

  # Schedulers and switching
  - [scheduler, is a part of, operating system]
  - [short-term scheduler, is a kind of, scheduler]
  - [medium-term scheduler, is a kind of, scheduler]
  - [long-term scheduler, is a kind of, scheduler]
  - [scheduler, selects, process]
  - [short-term scheduler, uses, scheduling algorithm]
  - [short-term scheduler, uses, ready queue]
  - [short-term scheduler, uses, dispatcher]
  - [ready queue, holds, process]
  - [device queue, holds, I/O request]
  - [device queue, contrasts with, ready queue]
  - [long-term scheduler, controls, degree of multiprogramming]
  - [long-term scheduler, moves a process into, ready state]
  - [medium-term scheduler, carries out, swapping]
  - [swapping, controls, degree of multiprogramming]
  - [dispatcher, is a part of, operating system]
  - [dispatcher, carries out, context switch]
  - [dispatcher, moves a process into, running state]
  - [dispatch latency, describes, dispatcher]
  - [dispatch latency, is a kind of, overhead]
  - [dispatch latency, increases, overhead]
  - [context switch, increases, overhead]
  - [context switch, uses, process control block]
  - [timer interrupt, is a kind of, interrupt]
  - [I/O completion, can cause, interrupt]
  - [interrupt, can cause, context switch]
  - [timer interrupt, can cause, preemption]
  - [preemption, can cause, context switch]
  - [preemption, moves a process into, ready state]

  # Measuring a schedule
  - [scheduling criterion, describes, scheduling algorithm]
  - [CPU utilisation, is a kind of, scheduling criterion]
  - [throughput, is a kind of, scheduling criterion]
  - [turnaround time, is a kind of, scheduling criterion]
  - [waiting time, is a kind of, scheduling criterion]
  - [response time, is a kind of, scheduling criterion]
  - [fairness, is a kind of, scheduling criterion]
  - [CPU utilisation, describes, CPU]
  - [CPU utilisation, depends on, degree of multiprogramming]
  - [overhead, reduces, throughput]
  - [throughput, depends on, burst time]
  - [turnaround time, is defined using, arrival time]
  - [turnaround time, is defined using, completion time]
  - [response time, is defined using, arrival time]
  - [waiting time, is defined using, ready queue]
  - [waiting time, is a part of, turnaround time]
  - [burst time, is a part of, turnaround time]
  - [burst time, describes, CPU burst]
  - [completion time, depends on, burst time]
  - [remaining time, is a part of, burst time]

  # Classic algorithms
  - [preemptive scheduling, is a kind of, scheduling algorithm]
  - [non-preemptive scheduling, is a kind of, scheduling algorithm]
  - [preemptive scheduling, contrasts with, non-preemptive scheduling]
  - [preemptive scheduling, uses, preemption]
  - [non-preemptive scheduling, prevents, preemption]
  - [FCFS, is a kind of, non-preemptive scheduling]
  - [FCFS, orders processes by, arrival time]
  - [FCFS, can cause, convoy effect]
  - [CPU-bound process, can cause, convoy effect]
  - [convoy effect, increases, waiting time]
  - [SJF, is a kind of, priority scheduling]
  - [SJF, orders processes by, burst time]
  - [SJF, reduces, waiting time]
  - [SJF, uses, exponential averaging]
  - [exponential averaging, estimates, burst time]
  - [SRTF, is a kind of, SJF]
  - [SRTF, is a kind of, preemptive scheduling]
  - [SRTF, orders processes by, remaining time]
  - [round robin, is a kind of, preemptive scheduling]
  - [round robin, uses, time quantum]
  - [round robin, uses, timer interrupt]
  - [round robin, reduces, response time]
  - [round robin, increases, fairness]
  - [time quantum, affects, response time]
  - [time quantum, affects, overhead]

  # Priorities and deadlines
  - [priority scheduling, is a kind of, scheduling algorithm]
  - [priority scheduling, orders processes by, priority]
  - [priority scheduling, can cause, starvation]
  - [SJF, can cause, starvation]
  - [SRTF, can cause, starvation]
  - [round robin, prevents, starvation]
  - [starvation, reduces, fairness]
  - [fairness, reduces, starvation]
  - [ageing, prevents, starvation]
  - [ageing, affects, starvation]
  - [ageing, increases, priority]
  - [multilevel queue, is a kind of, scheduling algorithm]
  - [multilevel queue, can cause, starvation]
  - [multilevel feedback queue, is a kind of, preemptive scheduling]
  - [multilevel feedback queue, contrasts with, multilevel queue]
  - [multilevel feedback queue, uses, ageing]
  - [multilevel feedback queue, uses, time quantum]
  - [priority scheduling, can cause, priority inversion]
  - [priority inheritance, prevents, priority inversion]
  - [priority inheritance, contrasts with, priority inversion]
  - [priority inheritance, increases, priority]
  - [real-time scheduling, is a kind of, scheduling algorithm]
  - [real-time scheduling, depends on, deadline]
  - [rate-monotonic scheduling, is a kind of, real-time scheduling]
  - [rate-monotonic scheduling, is a kind of, priority scheduling]
  - [rate-monotonic scheduling, is a kind of, preemptive scheduling]
  - [rate-monotonic scheduling, orders processes by, period]
  - [EDF, is a kind of, real-time scheduling]
  - [EDF, is a kind of, priority scheduling]
  - [EDF, orders processes by, deadline]

  # Multiprocessors
  - [multiprocessor scheduling, uses, scheduling algorithm]
  - [multiprocessor scheduling, uses, load balancing]
  - [multiprocessor scheduling, uses, processor affinity]
  - [push migration, is a kind of, load balancing]
  - [pull migration, is a kind of, load balancing]
  - [push migration, is a kind of, process migration]
  - [pull migration, is a kind of, process migration]
  - [load balancing, increases, CPU utilisation]
  - [load balancing, can cause, process migration]
  - [processor affinity, reduces, process migration]
  - [process migration, reduces, processor affinity]
  - [process migration, can cause, cache miss]
  - [cache miss, increases, overhead]

misconceptions:
  - id: thread-contains-process
    text: A process lives inside a thread
    links:
      - [process, is a part of, thread]
    feedback: One of these owns an address space, and several of the other can share it. Which is which?
  - id: waiting-goes-to-running
    text: A process runs again the moment its I/O finishes
    links:
      - [waiting state, normally leads straight to, running state]
      - [I/O completion, moves a process into, running state]
    feedback: When the disk finishes, another process may be using the CPU. Who decides what runs next, and where does it look?
  - id: ready-goes-to-waiting
    text: A process can block without having been on the CPU
    links:
      - [ready state, normally leads straight to, waiting state]
    feedback: To block, a process has to ask for something. What must it be doing in order to ask?
  - id: new-goes-to-running
    text: A process starts running as soon as it is created
    links:
      - [new state, normally leads straight to, running state]
    feedback: Suppose ten processes are created at once on a machine with one CPU. What happens to them?
  - id: preempted-is-blocked
    text: A preempted process goes into the waiting state
    links:
      - [preemption, moves a process into, waiting state]
    feedback: The name of that state can mislead. Apart from the CPU, does a preempted process lack anything?
  - id: dispatcher-chooses
    text: The dispatcher decides which process runs next
    links:
      - [dispatcher, selects, process]
    feedback: Making a decision and putting it into effect are separate jobs. What is already known when the dispatcher starts work?
  - id: long-term-gives-cpu
    text: The long-term scheduler hands out the CPU
    links:
      - [long-term scheduler, moves a process into, running state]
      - [long-term scheduler, carries out, context switch]
    feedback: This scheduler may act only once in several minutes. Could it keep up with a CPU that changes hands every few milliseconds?
  - id: switching-is-useful-work
    text: Time spent switching helps to get more work done
    links:
      - [overhead, increases, throughput]
      - [dispatch latency, increases, throughput]
    feedback: Picture the CPU saving and loading registers. Which process is getting closer to finishing during that time?
  - id: waiting-includes-running
    text: Waiting time is the whole time from arrival to completion
    links:
      - [burst time, is a part of, waiting time]
      - [turnaround time, is a part of, waiting time]
    feedback: A process arrives at an idle CPU and runs for 10 ms without a break. How long was it kept waiting?
  - id: waiting-includes-io
    text: Waiting time counts the time spent blocked on I/O
    links:
      - [I/O burst, is a part of, waiting time]
      - [waiting time, is defined using, device queue]
    feedback: This measure is meant to judge the CPU scheduler. Which delays could a better choice of process shorten?
  - id: response-is-turnaround
    text: Response time lasts until the process finishes
    links:
      - [response time, is defined using, completion time]
      - [burst time, is a part of, response time]
    feedback: An editor reacts to you at once, yet stays open all day. Would you say that it is slow to respond?
  - id: fcfs-preempts
    text: FCFS can take the CPU away from a running process
    links:
      - [FCFS, is a kind of, preemptive scheduling]
      - [FCFS, uses, time quantum]
      - [FCFS, uses, preemption]
    feedback: Think of a single queue at a shop till. Can anything that happens behind you cut your turn short?
  - id: fcfs-minimises-waiting
    text: Serving in order of arrival gives the lowest average wait
    links:
      - [FCFS, reduces, waiting time]
      - [FCFS, prevents, convoy effect]
    feedback: Try a 20 ms job followed by two 1 ms jobs, then the same jobs the other way round. Compare the average waits.
  - id: fcfs-starves
    text: A long wait under FCFS is starvation
    links:
      - [FCFS, can cause, starvation]
      - [convoy effect, is a kind of, starvation]
    feedback: A long wait is not the same as an endless one. If every burst ends, can the number of processes ahead of you ever grow?
  - id: sjf-is-fair
    text: SJF is optimal, so no process can starve under it
    links:
      - [SJF, prevents, starvation]
      - [SRTF, prevents, starvation]
      - [SJF, increases, fairness]
    feedback: A good average can hide a bad case. Follow one long job while short ones keep arriving.
  - id: srtf-never-preempts
    text: Under SRTF a process that has started runs to the end of its burst
    links:
      - [SRTF, is a kind of, non-preemptive scheduling]
      - [SRTF, prevents, preemption]
    feedback: Why would the name speak of the time remaining, if every burst were run in one piece?
  - id: round-robin-never-preempts
    text: Round robin lets each process finish its burst
    links:
      - [round robin, is a kind of, non-preemptive scheduling]
      - [round robin, prevents, preemption]
    feedback: A process needs 50 ms and the quantum is 10 ms. What happens when the timer goes off?
  - id: round-robin-ranks
    text: Round robin picks the most important or the shortest process
    links:
      - [round robin, orders processes by, priority]
      - [round robin, orders processes by, burst time]
    feedback: Think of dealing cards round a table. What does the dealer need to know about each player?
  - id: round-robin-starves
    text: Long processes starve under round robin
    links:
      - [round robin, can cause, starvation]
    feedback: With five ready processes and a 10 ms quantum, what is the longest that one can wait for its next turn?
  - id: ageing-demotes
    text: Ageing makes an old process less important
    links:
      - [ageing, reduces, priority]
      - [ageing, can cause, starvation]
    feedback: Many systems give the most urgent process the smallest number, so think of rank rather than number. Which problem is ageing there to solve?
  - id: edf-is-rate-monotonic
    text: EDF gives each task a fixed rank from its period
    links:
      - [EDF, orders processes by, period]
    feedback: A task that repeats every second is due in 1 ms. One that repeats every 10 ms is due in 9 ms. Which can afford to wait?
  - id: migration-is-free
    text: Moving a process to another CPU costs nothing, or even helps its cache
    links:
      - [process migration, reduces, cache miss]
      - [process migration, prevents, cache miss]
    feedback: Each processor has a cache of its own. Where is the data that the process was using just before it moved?

questions:
  # Processes
  - id: after-io
    kind: choice
    text: A blocked process's disk read has just finished. Which state does the process enter?
    concepts: [I/O completion, ready state, waiting state]
    answers: [Ready]
    wrong:
      - {answer: Running, misconception: waiting-goes-to-running}
      - {answer: New, feedback: A process is new only once.}
      - {answer: Terminated, feedback: "The read has finished. Has the process?"}
    hint: The CPU may be busy with something else.
    explanation: The process can now go on, so it becomes ready. It runs only when the scheduler chooses it.
  - id: possible-transition
    kind: choice
    text: Which of these changes of state occurs in the five-state model?
    concepts: [process state, running state, waiting state]
    answers: [Running to waiting]
    wrong:
      - {answer: Ready to waiting, misconception: ready-goes-to-waiting}
      - {answer: Waiting to running, misconception: waiting-goes-to-running}
      - {answer: New to running, misconception: new-goes-to-running}
    hint: For each change, try to name an event that brings it about.
    explanation: Only a running process can make a request that blocks it, and only a ready process can be given the CPU.
  - id: after-admission
    kind: choice
    text: A new process has just been admitted. Which state does it enter?
    concepts: [new state, ready state]
    answers: [Ready]
    wrong:
      - {answer: Running, misconception: new-goes-to-running}
      - {answer: Waiting, feedback: That state is for a process that needs some event other than getting the CPU.}
    hint: What does the process still lack?
    explanation: An admitted process joins the ready queue and competes for the CPU with the others.
  - id: thread-and-process
    kind: choice
    text: How are threads and processes related?
    concepts: [thread, process]
    answers: [One process can contain several threads]
    wrong:
      - {answer: One thread can contain several processes, misconception: thread-contains-process}
      - {answer: Each thread has a separate address space, feedback: "If so, how would a thread differ from a process?"}
      - {answer: All threads share one program counter, feedback: Two threads can be at different places in the code.}
    hint: Which of the two owns the memory?
    explanation: The threads of a process share its memory, but each has its own program counter and stack.
  - id: name-pcb
    kind: short
    text: What is the name of the record in which the kernel saves the state and registers of a process?
    concepts: [process control block]
    answers: [process control block, PCB, task control block, process descriptor, process table entry]
    wrong:
      - {answer: program counter, feedback: That is just one of the values saved in the record.}
    hint: It is usually known by three initials.
    explanation: The process control block keeps all that is needed to resume a process where it left off.
  - id: io-bound-pattern
    kind: choice
    text: Which pattern is typical of an I/O-bound process?
    concepts: [I/O-bound process, CPU burst, CPU-bound process]
    answers: [Many very short CPU bursts]
    wrong:
      - {answer: A few long CPU bursts, feedback: That process would spend most of its time computing.}
      - {answer: No CPU bursts whatever, feedback: It takes some computation to issue each request.}
    hint: Think of a text editor between key presses.
    explanation: An I/O-bound process computes briefly, asks for I/O and blocks, over and over.
  - id: most-running
    kind: numeric
    text: A machine has one CPU, which executes one thread at a time. Of its 12 processes, 4 are blocked. At most how many are in the running state?
    concepts: [running state, CPU]
    answers: 1
    wrong:
      - {answer: 8, feedback: "Eight are able to run. How many can the hardware execute at one instant?"}
    hint: Being able to run is not the same as running.
    explanation: One CPU runs one process at a time. The other seven that are not blocked are ready.

  # Schedulers and switching
  - id: who-chooses
    kind: choice
    text: Which part of the kernel decides which ready process runs next?
    concepts: [short-term scheduler, dispatcher, long-term scheduler]
    answers: [The short-term scheduler]
    wrong:
      - {answer: The dispatcher, misconception: dispatcher-chooses}
      - {answer: The long-term scheduler, misconception: long-term-gives-cpu}
      - {answer: The medium-term scheduler, feedback: That one moves processes between memory and disk.}
    hint: The decision is made many times a second.
    explanation: The short-term scheduler makes the choice, and the dispatcher puts it into effect.
  - id: after-preemption
    kind: choice
    text: A running process is preempted. Which state does it enter?
    concepts: [preemption, ready state]
    answers: [Ready]
    wrong:
      - {answer: Waiting, misconception: preempted-is-blocked}
      - {answer: Terminated, feedback: The process still has work to do.}
      - {answer: New, feedback: The process keeps its progress and does not start afresh.}
    hint: Could it carry on at once if it were given the CPU back?
    explanation: A preempted process lacks only the CPU, so it returns to the ready queue.
  - id: during-switch
    kind: choice
    text: What progress do user processes make on a CPU while it performs a context switch?
    concepts: [context switch, overhead]
    answers: [Neither process advances]
    wrong:
      - {answer: Both processes advance together, misconception: switching-is-useful-work}
      - {answer: The incoming process advances, feedback: Its registers have not been loaded yet.}
      - {answer: The outgoing process advances, feedback: "Could its registers be saved while they were still changing?"}
    hint: Whose instructions is the CPU executing?
    explanation: The CPU is running kernel code that saves and loads registers, so the time is overhead.
  - id: name-dispatch-latency
    kind: short
    text: What is the term for the time the dispatcher takes to stop one process and start another?
    concepts: [dispatch latency, dispatcher]
    answers: [dispatch latency, dispatcher latency, dispatch delay]
    wrong:
      - {answer: response time, feedback: That also counts time spent queueing behind other processes.}
    hint: The second word is another word for delay.
    explanation: Dispatch latency is paid at every switch, so it must be kept small.
  - id: name-swapping
    kind: short
    text: What is the term for moving a whole process out to disk and bringing it back into memory later?
    concepts: [swapping, medium-term scheduler, degree of multiprogramming]
    answers: [swapping, swap, process swapping, swapping out]
    wrong:
      - {answer: context switch, feedback: That changes which process has the CPU and leaves both in memory.}
    hint: The medium-term scheduler does it when memory is short.
    explanation: Swapping a process out frees memory and lowers the degree of multiprogramming.
  - id: regain-control
    kind: choice
    text: A process is stuck in a loop that makes no system calls. What guarantees that the kernel gets the CPU back?
    concepts: [timer interrupt, interrupt, preemption]
    answers: [An interrupt from the timer]
    wrong:
      - {answer: An I/O request, feedback: The loop never makes one.}
      - {answer: The long-term scheduler, misconception: long-term-gives-cpu}
      - {answer: The ready queue, feedback: A queue is only data and cannot act.}
    hint: No kernel code can run until the hardware steps in.
    explanation: The kernel sets a timer before it hands over the CPU, and the interrupt returns control to it.

  # Measuring a schedule
  - id: find-turnaround
    kind: numeric
    text: A process arrives at 3 ms, first runs at 7 ms and finishes at 18 ms. What is its turnaround time?
    concepts: [turnaround time, arrival time, completion time]
    answers: 15
    unit: ms
    wrong:
      - {answer: 18, feedback: The process was not in the system from time 0.}
      - {answer: 11, feedback: The time before it first runs counts too.}
    hint: For how long was it in the system?
    explanation: Turnaround time is completion time minus arrival time, so 18 - 3 = 15 ms.
  - id: find-response
    kind: numeric
    text: A process arrives at 2 ms, first gets the CPU at 8 ms and finishes at 21 ms. What is its response time?
    concepts: [response time, arrival time]
    answers: 6
    unit: ms
    wrong:
      - {answer: 19, misconception: response-is-turnaround}
      - {answer: 8, feedback: Count from when the process arrived.}
    hint: One of the three times is not needed.
    explanation: Response time runs from arrival to the first turn on the CPU, so 8 - 2 = 6 ms.
  - id: find-waiting
    kind: numeric
    text: A process arrives at 0 ms and finishes at 30 ms. It spends 12 ms on the CPU, 10 ms blocked on I/O and the rest in the ready queue. What is its waiting time?
    concepts: [waiting time, turnaround time, burst time]
    answers: 8
    unit: ms
    wrong:
      - {answer: 18, misconception: waiting-includes-io}
      - {answer: 30, misconception: waiting-includes-running}
    hint: Only one of the three places counts.
    explanation: Waiting time is time in the ready queue, so 30 - 12 - 10 = 8 ms.
  - id: find-throughput
    kind: numeric
    text: A system finishes 90 processes in 30 seconds. What is its throughput, in processes per second?
    concepts: [throughput]
    answers: 3
    unit: per second
    hint: Throughput is a rate.
    explanation: 90 processes in 30 seconds is 90 / 30 = 3 a second.
  - id: find-utilisation
    kind: numeric
    text: A CPU is idle for 30 ms out of 200 ms. What is its utilisation, as a percentage?
    concepts: [CPU utilisation]
    answers: 85
    unit: "%"
    wrong:
      - {answer: 15, feedback: That is the share of the time for which it is idle.}
    hint: First find how long it is busy.
    explanation: It is busy for 170 ms out of 200 ms, which is 85%.
  - id: interactive-criterion
    kind: choice
    text: Which measure matters most to someone typing in an editor?
    concepts: [response time, scheduling criterion]
    answers: [Response time]
    wrong:
      - {answer: Turnaround time, misconception: response-is-turnaround}
      - {answer: CPU utilisation, feedback: A fully busy CPU can still leave a typist waiting.}
      - {answer: Throughput, feedback: A typist does not notice how many other jobs finish.}
    hint: What does the user notice after pressing a key?
    explanation: An interactive user cares how soon the system starts to react.
  - id: waiting-place
    kind: choice
    text: Which time does the scheduling criterion called waiting time add up?
    concepts: [waiting time, ready queue, device queue]
    answers: [Time spent in the ready queue]
    wrong:
      - {answer: Time spent in any kind of queue, misconception: waiting-includes-io}
      - {answer: Time from arrival to completion, misconception: waiting-includes-running}
    hint: Which delay is the CPU scheduler to blame for?
    explanation: Only time spent ready but not running counts. Running and being blocked on I/O do not.

  # Classic algorithms
  - id: which-never-preempts
    kind: choice
    text: Which of these algorithms never takes the CPU away from a running process?
    concepts: [non-preemptive scheduling, FCFS, preemptive scheduling]
    answers: [FCFS]
    wrong:
      - {answer: Round robin, misconception: round-robin-never-preempts}
      - {answer: SRTF, misconception: srtf-never-preempts}
    hint: For each one, ask what a new arrival or a timer can do.
    explanation: Under FCFS a process keeps the CPU until it blocks or finishes.
  - id: lowest-average-wait
    kind: choice
    text: Several jobs with known, different burst times are all ready at once. Which order always gives the lowest average waiting time?
    concepts: [SJF, waiting time]
    answers: [Shortest job first]
    wrong:
      - {answer: First come first served, misconception: fcfs-minimises-waiting}
      - {answer: Longest job first, feedback: Every other job would have to wait for the longest.}
      - {answer: Round robin, feedback: Taking turns keeps nearly every job in the system for longer.}
    hint: The first job's burst is added to the wait of every other job.
    explanation: Moving a short job ahead of a long one saves the short job more than it costs the long one.
  - id: name-convoy
    kind: short
    text: Under FCFS, many short processes are held up behind one long one. What is this called?
    concepts: [convoy effect, FCFS]
    answers: [convoy effect, convoy, convoy problem, head-of-line blocking]
    wrong:
      - {answer: starvation, misconception: fcfs-starves}
    hint: Think of cars behind a lorry on a narrow road.
    explanation: This is the convoy effect. The short processes do run in the end, but the average wait is long.
  - id: huge-quantum
    kind: short
    text: If the quantum is longer than every CPU burst, round robin behaves like which other algorithm?
    concepts: [round robin, time quantum, FCFS]
    answers: [FCFS, first come first served, first come first serve, FIFO, first in first out]
    wrong:
      - {answer: SJF, misconception: round-robin-ranks}
    hint: Would any process ever be preempted?
    explanation: No quantum ever runs out, so processes run their whole bursts in order of arrival, as under FCFS.
  - id: tiny-quantum
    kind: choice
    text: What is the main cost of making the round robin quantum very short?
    concepts: [time quantum, overhead, context switch]
    answers: [More time is lost to context switches]
    wrong:
      - {answer: Long processes begin to starve, misconception: round-robin-starves}
      - {answer: The convoy effect becomes worse, feedback: "Can a long process hold the CPU for long now?"}
    hint: What has to happen at the end of each turn?
    explanation: Shorter turns mean more context switches, and each takes time from useful work.
  - id: short-arrival
    kind: choice
    text: Under SRTF, the running process has 6 ms left when a process needing 2 ms arrives. What happens?
    concepts: [SRTF, remaining time, preemption]
    answers: [The newcomer takes the CPU at once]
    wrong:
      - {answer: The running process finishes first, misconception: srtf-never-preempts}
      - {answer: The two take turns of equal length, feedback: SRTF has no quantum.}
    hint: SRTF reconsiders its choice at each arrival.
    explanation: The newcomer has less time remaining, so the running process is preempted.
  - id: fcfs-short-arrival
    kind: choice
    text: Under FCFS, a 1 ms job arrives just after a 100 ms burst has started. No other job is ready. When does the short job run?
    concepts: [FCFS, non-preemptive scheduling]
    answers: [When the long burst has ended]
    wrong:
      - {answer: When the quantum runs out, misconception: fcfs-preempts}
      - {answer: "Never, because it starves", misconception: fcfs-starves}
    hint: What can make a process give up the CPU under FCFS?
    explanation: FCFS does not preempt, so the short job waits for the whole burst and then runs.
  - id: longest-wait-for-turn
    kind: numeric
    text: Six processes share a CPU under round robin with a 20 ms quantum. Switching takes no time. What is the longest that a process can wait between two of its turns?
    concepts: [round robin, time quantum]
    answers: 100
    unit: ms
    wrong:
      - {answer: 120, feedback: A process does not wait for its own turn.}
    hint: How many others run in between?
    explanation: Five other processes each run for at most 20 ms, which makes 100 ms.
  - id: one-prediction
    kind: numeric
    text: A burst was predicted to take 10 ms and really took 6 ms. What does exponential averaging with alpha = 0.5 predict for the next one?
    concepts: [exponential averaging, burst time]
    answers: 8
    unit: ms
    hint: Alpha weights the measured burst, and 1 - alpha weights the old prediction.
    explanation: The new prediction is 0.5 × 6 + 0.5 × 10 = 8 ms.

  # Priorities and deadlines
  - id: which-starves
    kind: choice
    text: Every burst is finite, but new processes keep arriving. Under which algorithm can a ready process wait for ever?
    concepts: [starvation, SJF]
    answers: [SJF]
    wrong:
      - {answer: FCFS, misconception: fcfs-starves}
      - {answer: Round robin, misconception: round-robin-starves}
      - {answer: None of these, misconception: sjf-is-fair}
    hint: Where can later arrivals keep jumping the queue?
    explanation: Under SJF a steady stream of short jobs can keep a long one off the CPU indefinitely.
  - id: what-ageing-does
    kind: choice
    text: What does ageing do to a process that has been ready for a long time?
    concepts: [ageing, priority, starvation]
    answers: [Makes it more likely to be chosen]
    wrong:
      - {answer: Makes it less likely to be chosen, misconception: ageing-demotes}
      - {answer: Moves it out of memory to the disk, feedback: That is swapping.}
    hint: Ageing is the cure for a problem of priority scheduling.
    explanation: Its priority rises while it waits, so in the end it outranks the newcomers.
  - id: ageing-time
    kind: numeric
    text: Priority 0 is the highest. A process starts at priority 40, and ageing takes 5 off the number after every 2 seconds of waiting. How long must it wait to reach priority 10?
    concepts: [ageing, priority]
    answers: 12
    unit: s
    wrong:
      - {answer: 6, feedback: "That is the number of steps. How long does each take?"}
    hint: First count the steps.
    explanation: It needs (40 - 10) / 5 = 6 steps of 2 seconds, which is 12 seconds.
  - id: feedback-queue-difference
    kind: choice
    text: What does a multilevel feedback queue allow that a plain multilevel queue does not?
    concepts: [multilevel feedback queue, multilevel queue]
    answers: [Moving a process between queues]
    wrong:
      - {answer: Giving each queue its own algorithm, feedback: Both allow that.}
      - {answer: Ranking one queue above another, feedback: Both do that.}
    hint: What might the scheduler do with what it learns about a process?
    explanation: A feedback queue demotes processes that use a lot of CPU time and can promote those that have waited.
  - id: name-inheritance
    kind: short
    text: A low-priority task holds a lock that a high-priority task needs, so it is lent the higher priority until it releases the lock. What is this technique called?
    concepts: [priority inheritance, priority inversion]
    answers: [priority inheritance, priority inheritance protocol, priority donation, PIP]
    wrong:
      - {answer: priority inversion, feedback: "That is the problem. What is the remedy?"}
      - {answer: ageing, feedback: Ageing responds to time spent waiting and takes no notice of locks.}
    hint: The rank is handed down from one task to the other.
    explanation: With priority inheritance, tasks of middling priority cannot keep the lock holder off the CPU.
  - id: edf-choice
    kind: choice
    text: At 45 ms two tasks are ready. Task X has a period of 20 ms and is due at 60 ms. Task Y has a period of 50 ms and is due at 50 ms. Which does EDF run?
    concepts: [EDF, deadline, period]
    answers: ["Y, because it is due sooner"]
    wrong:
      - {answer: "X, because its period is shorter", misconception: edf-is-rate-monotonic}
      - {answer: "Y, because its period is longer", feedback: "That is the right task, but would it still be right if X were due first?"}
    hint: Spell out the three initials.
    explanation: EDF looks only at the current deadlines, and 50 ms comes before 60 ms.
  - id: rate-monotonic-rank
    kind: choice
    text: Which task gets the highest priority under rate-monotonic scheduling?
    concepts: [rate-monotonic scheduling, period, real-time scheduling]
    answers: [The one that has the shortest period]
    wrong:
      - {answer: The one with the shortest burst, feedback: That is how SJF ranks jobs.}
      - {answer: The one that has waited longest, feedback: Rate-monotonic priorities never change.}
    hint: The rate is how often a task repeats.
    explanation: The shorter the period, the higher the rate and so the higher the fixed priority.

  # Multiprocessors
  - id: why-affinity
    kind: choice
    text: Why does a scheduler try to keep a process on the CPU where it last ran?
    concepts: [processor affinity, cache miss]
    answers: [Its data may still be in that CPU's cache]
    wrong:
      - {answer: Its code can run on no other CPU, feedback: The processors are usually identical.}
      - {answer: It keeps the load on the CPUs even, feedback: Staying put can leave one CPU busy while another is idle.}
    hint: What does a process leave behind on a processor?
    explanation: A warm cache saves slow trips to memory.
  - id: after-migration
    kind: choice
    text: A process moves to a processor that shares no cache with its old one. What usually happens to its cache misses just afterwards?
    concepts: [process migration, cache miss]
    answers: [They rise]
    wrong:
      - {answer: They fall, misconception: migration-is-free}
      - {answer: They stay level, misconception: migration-is-free}
    hint: What is in the new processor's cache?
    explanation: The new cache holds none of the process's data and has to be filled again.
  - id: name-pull
    kind: short
    text: An idle processor takes a waiting task from a busy processor's queue. Which kind of migration is this?
    concepts: [pull migration, push migration, load balancing]
    answers: [pull migration, pull, work stealing]
    wrong:
      - {answer: push migration, feedback: "Which processor makes the move happen here?"}
      - {answer: push, feedback: "Which processor makes the move happen here?"}
    hint: The name describes what the receiving processor does.
    explanation: In pull migration the idle processor fetches work. In push migration a regular check sends work to it.
  - id: tasks-to-move
    kind: numeric
    text: Three CPUs have 9, 2 and 1 equal tasks. What is the smallest number of tasks that must migrate to balance the load?
    concepts: [load balancing, process migration, multiprocessor scheduling]
    answers: 5
    hint: How many should each CPU end up with?
    explanation: Each should have 12 / 3 = 4 tasks, so the first must give up 5.

problems:
  - id: fcfs-waits
    title: Waiting under FCFS
    text: >-
      One CPU uses FCFS. Process A arrives at 0 ms and needs 12 ms, B arrives at 1 ms and needs 4 ms,
      and C arrives at 3 ms and needs 2 ms. There is no I/O, and switching takes no time.
    steps:
      - id: wait-b
        kind: numeric
        text: What is B's waiting time?
        concepts: [FCFS, waiting time]
        answers: 11
        unit: ms
        wrong:
          - {answer: 12, feedback: B was not there at time 0.}
          - {answer: 15, misconception: waiting-includes-running}
        hint: B starts when A finishes.
        explanation: B arrives at 1 ms and starts at 12 ms, so it waits 11 ms.
      - id: finish-c
        kind: numeric
        text: When does C finish?
        concepts: [FCFS, completion time]
        answers: 18
        unit: ms
        hint: The processes run whole, in order of arrival.
        explanation: A runs from 0 to 12, B from 12 to 16 and C from 16 to 18.
      - id: wait-c
        kind: numeric
        text: What is C's waiting time?
        concepts: [waiting time, arrival time]
        answers: 13
        unit: ms
        wrong:
          - {answer: 15, misconception: waiting-includes-running}
        hint: Compare when C starts with when it arrived.
        explanation: C arrives at 3 ms and starts at 16 ms, so it waits 13 ms.
      - id: turnaround-c
        kind: numeric
        text: What is C's turnaround time?
        concepts: [turnaround time]
        answers: 15
        unit: ms
        hint: Count from arrival to completion.
        explanation: C is in the system from 3 ms to 18 ms, which is 15 ms for only 2 ms of work.
      - id: average
        kind: numeric
        text: What is the average waiting time of the three processes?
        concepts: [waiting time, convoy effect]
        answers: 8
        unit: ms
        after: [wait-b, wait-c]
        hint: Remember to count A.
        explanation: The average is (0 + 11 + 13) / 3 = 8 ms. It is high because two short jobs queue behind a long one.

  - id: sjf-waits
    title: Waiting under SJF
    text: >-
      One CPU uses non-preemptive SJF. Process A arrives at 0 ms and needs 6 ms, B arrives at 1 ms and
      needs 8 ms, C arrives at 2 ms and needs 3 ms, and D arrives at 4 ms and needs 5 ms. The CPU is
      never left idle while a process is ready, and a tie goes to the earlier arrival. There is no I/O,
      and switching takes no time.
    steps:
      - id: second
        kind: choice
        text: Which process is the second to run?
        concepts: [SJF, burst time]
        answers: [C]
        wrong:
          - {answer: B, feedback: "B arrived first of the three. Is that what SJF looks at?"}
          - {answer: D, feedback: Compare the bursts of all the processes that are ready.}
        hint: Only A is there at time 0. Which are ready when it finishes?
        explanation: At 6 ms B, C and D are all ready, and C has the shortest burst.
      - id: wait-c
        kind: numeric
        text: What is C's waiting time?
        concepts: [non-preemptive scheduling, waiting time]
        answers: 4
        unit: ms
        hint: A keeps the CPU until it finishes.
        explanation: C arrives at 2 ms and starts at 6 ms, so it waits 4 ms.
      - id: wait-d
        kind: numeric
        text: What is D's waiting time?
        concepts: [SJF, arrival time]
        answers: 5
        unit: ms
        hint: Which is shorter, B or D?
        explanation: D arrives at 4 ms and starts at 9 ms, after C, so it waits 5 ms.
      - id: wait-b
        kind: numeric
        text: What is B's waiting time?
        concepts: [SJF, waiting time]
        answers: 13
        unit: ms
        wrong:
          - {answer: 21, misconception: waiting-includes-running}
        hint: Add up the bursts that run before B.
        explanation: B arrives at 1 ms and starts at 6 + 3 + 5 = 14 ms, so it waits 13 ms.
      - id: average
        kind: numeric
        text: What is the average waiting time of the four processes?
        concepts: [waiting time]
        answers: 5.5
        unit: ms
        after: [wait-b, wait-c, wait-d]
        hint: A does not wait, but it still counts.
        explanation: The average is (0 + 13 + 4 + 5) / 4 = 5.5 ms.

  - id: srtf-waits
    title: Preemption under SRTF
    text: >-
      One CPU uses SRTF. Process A arrives at 0 ms and needs 9 ms, B arrives at 2 ms and needs 4 ms, and
      C arrives at 3 ms and needs 1 ms. A tie in remaining time goes to the earlier arrival. There is no
      I/O, and switching takes no time.
    steps:
      - id: left-a
        kind: numeric
        text: How much time does A have left when B arrives?
        concepts: [remaining time]
        answers: 7
        unit: ms
        hint: A has had the CPU to itself until then.
        explanation: A has run for 2 ms of its 9 ms, which leaves 7 ms.
      - id: preemptions
        kind: numeric
        text: How many preemptions are there in the whole schedule?
        concepts: [SRTF, preemption]
        answers: 2
        wrong:
          - {answer: 0, misconception: srtf-never-preempts}
        hint: At each arrival, compare the newcomer with what the running process has left.
        explanation: B (4 ms) preempts A (7 ms left), and then C (1 ms) preempts B (3 ms left).
      - id: wait-b
        kind: numeric
        text: What is B's waiting time?
        concepts: [SRTF, waiting time]
        answers: 1
        unit: ms
        wrong:
          - {answer: 0, feedback: "B starts at once. Does it keep the CPU?"}
        hint: Time in the ready queue after a preemption counts too.
        explanation: B runs from 2 to 3 and from 4 to 7, so it waits only for C's 1 ms.
      - id: wait-a
        kind: numeric
        text: What is A's waiting time?
        concepts: [waiting time, turnaround time]
        answers: 5
        unit: ms
        wrong:
          - {answer: 14, misconception: waiting-includes-running}
        hint: Find A's turnaround time, then take away its burst.
        explanation: A runs from 0 to 2 and from 7 to 14, so it waits 14 - 9 = 5 ms.
      - id: average
        kind: numeric
        text: What is the average waiting time of the three processes?
        concepts: [waiting time]
        answers: 2
        unit: ms
        after: [wait-a, wait-b]
        hint: Does C wait at all?
        explanation: The average is (5 + 1 + 0) / 3 = 2 ms.

  - id: round-robin-turns
    title: Taking turns under round robin
    text: >-
      One CPU uses round robin with a 3 ms quantum. At 0 ms the ready queue holds A, B and C, in that
      order. A needs 7 ms, B needs 2 ms and C needs 5 ms. A preempted process joins the back of the queue.
      When a process finishes early, the next starts at once with a full quantum. There is no I/O, and
      switching takes no time.
    steps:
      - id: response-c
        kind: numeric
        text: What is C's response time?
        concepts: [round robin, response time]
        answers: 5
        unit: ms
        wrong:
          - {answer: 6, feedback: "Does B use all of its quantum?"}
          - {answer: 13, misconception: response-is-turnaround}
          - {answer: 9, misconception: round-robin-never-preempts}
        hint: A and B each have one turn first.
        explanation: A runs from 0 to 3 and B from 3 to 5, so C first runs at 5 ms.
      - id: turns-a
        kind: numeric
        text: How many turns on the CPU does A need?
        concepts: [time quantum, burst time]
        answers: 3
        hint: A turn lasts at most one quantum.
        explanation: A's 7 ms is split into turns of 3, 3 and 1 ms.
      - id: wait-c
        kind: numeric
        text: What is C's waiting time?
        concepts: [round robin, waiting time]
        answers: 8
        unit: ms
        wrong:
          - {answer: 5, feedback: C goes back to the queue after its first turn.}
        hint: Add the wait before each of its turns.
        explanation: C waits from 0 to 5 and from 8 to 11, which makes 8 ms.
      - id: wait-a
        kind: numeric
        text: What is A's waiting time?
        concepts: [waiting time, completion time]
        answers: 7
        unit: ms
        wrong:
          - {answer: 14, misconception: waiting-includes-running}
        hint: Work out when A finishes.
        explanation: A runs from 0 to 3, from 8 to 11 and from 13 to 14, so it waits 14 - 7 = 7 ms.
      - id: average
        kind: numeric
        text: What is the average waiting time of the three processes?
        concepts: [waiting time]
        answers: 6
        unit: ms
        after: [wait-a, wait-c]
        hint: B waits only for A's first turn.
        explanation: The average is (7 + 3 + 8) / 3 = 6 ms.

  - id: priority-waits
    title: Preemptive priority scheduling
    text: >-
      One CPU uses preemptive priority scheduling without ageing. A smaller number means a higher
      priority, and a tie goes to the earlier arrival. Process A has priority 3, arrives at 0 ms and needs
      6 ms. B has priority 1, arrives at 1 ms and needs 3 ms. C has priority 2, arrives at 2 ms and needs
      5 ms. There is no I/O, and switching takes no time.
    steps:
      - id: at-three
        kind: choice
        text: Which process is running at 3 ms?
        concepts: [priority scheduling, priority]
        answers: [B]
        wrong:
          - {answer: A, feedback: Check which end of the scale is the urgent one and whether A can be preempted.}
          - {answer: C, feedback: A newcomer takes over only if it outranks the running process.}
        hint: All three have arrived by then.
        explanation: B has the highest priority and runs from 1 to 4.
      - id: wait-c
        kind: numeric
        text: What is C's waiting time?
        concepts: [priority scheduling, waiting time]
        answers: 2
        unit: ms
        hint: Which processes outrank C?
        explanation: C arrives at 2 ms and starts when B finishes at 4 ms.
      - id: turnaround-a
        kind: numeric
        text: What is A's turnaround time?
        concepts: [turnaround time, preemptive scheduling]
        answers: 14
        unit: ms
        hint: A resumes only when nothing else is ready.
        explanation: A runs from 0 to 1 and from 9 to 14, and it arrived at 0 ms.
      - id: wait-a
        kind: numeric
        text: What is A's waiting time?
        concepts: [waiting time, burst time]
        answers: 8
        unit: ms
        wrong:
          - {answer: 14, misconception: waiting-includes-running}
        hint: For how long do the others hold the CPU?
        explanation: A is in the ready queue from 1 ms to 9 ms.
      - id: average
        kind: numeric
        text: What is the average waiting time of the three processes, to one decimal place?
        concepts: [waiting time]
        answers: 3.33
        tolerance: 0.05
        unit: ms
        after: [wait-a, wait-c]
        hint: B never waits.
        explanation: The average is (8 + 0 + 2) / 3, or about 3.3 ms.

  - id: predicting-bursts
    title: Predicting the next burst
    text: >-
      A scheduler predicts bursts by exponential averaging. Each new prediction is alpha times the latest
      burst plus (1 - alpha) times the previous prediction. The first prediction for a process is 12 ms.
      Its first burst then takes 4 ms and its second takes 8 ms. Compare alpha = 0.5 with alpha = 0.25.
    steps:
      - id: half-second
        kind: numeric
        text: With alpha = 0.5, what is the prediction for the second burst?
        concepts: [exponential averaging]
        answers: 8
        unit: ms
        hint: Combine the first burst with the first prediction.
        explanation: The prediction is 0.5 × 4 + 0.5 × 12 = 8 ms.
      - id: half-third
        kind: numeric
        text: With alpha = 0.5, what is the prediction for the third burst?
        concepts: [exponential averaging, burst time]
        answers: 8
        unit: ms
        after: [half-second]
        hint: Use the second burst and the prediction that you made for it.
        explanation: The prediction is 0.5 × 8 + 0.5 × 8 = 8 ms. A prediction that was exactly right does not change.
      - id: quarter-second
        kind: numeric
        text: With alpha = 0.25, what is the prediction for the second burst?
        concepts: [exponential averaging]
        answers: 10
        unit: ms
        wrong:
          - {answer: 6, feedback: Check which of the two values alpha multiplies.}
        hint: The old prediction now has three quarters of the weight.
        explanation: The prediction is 0.25 × 4 + 0.75 × 12 = 10 ms.
      - id: quarter-third
        kind: numeric
        text: With alpha = 0.25, what is the prediction for the third burst?
        concepts: [exponential averaging, burst time]
        answers: 9.5
        unit: ms
        after: [quarter-second]
        hint: Use the second burst and the prediction that you made for it.
        explanation: The prediction is 0.25 × 8 + 0.75 × 10 = 9.5 ms.
      - id: who-runs
        kind: choice
        text: Just before the third burst, SJF must choose between this process and one predicted to need 9 ms. With which alpha does it choose this process?
        concepts: [SJF, exponential averaging]
        answers: [Only with 0.5]
        wrong:
          - {answer: Only with 0.25, feedback: "Does SJF prefer the larger or the smaller prediction?"}
          - {answer: With both values, feedback: Compare each prediction with 9 ms.}
        after: [half-third, quarter-third]
        hint: SJF has only the predictions to go on.
        explanation: The prediction of 8 ms is below 9 ms, but that of 9.5 ms is above it.

  - id: switch-overhead
    title: The cost of switching
    text: >-
      Five CPU-bound processes share one CPU under round robin. Each always uses its whole quantum, and
      every quantum is followed by a context switch that takes 1 ms. Compare a 4 ms quantum with a 19 ms
      quantum.
    steps:
      - id: lost-short
        kind: numeric
        text: With the 4 ms quantum, what percentage of the time goes on switching?
        concepts: [overhead, context switch]
        answers: 20
        unit: "%"
        wrong:
          - {answer: 25, feedback: The switch is part of the total time too.}
        hint: One cycle is a quantum and a switch.
        explanation: Switching takes 1 ms in every 5 ms, which is 20%.
      - id: lost-long
        kind: numeric
        text: With the 19 ms quantum, what percentage of the time goes on switching?
        concepts: [overhead, time quantum]
        answers: 5
        unit: "%"
        hint: How long is one cycle now?
        explanation: Switching takes 1 ms in every 20 ms, which is 5%.
      - id: gap-short
        kind: numeric
        text: With the 4 ms quantum, how long is it from the start of one of a process's turns to the start of its next?
        concepts: [round robin, context switch]
        answers: 25
        unit: ms
        hint: Count the turns and the switches in one full round.
        explanation: A round is five turns and five switches, so 5 × (4 + 1) = 25 ms.
      - id: gap-long
        kind: numeric
        text: With the 19 ms quantum, how long is it from the start of one of a process's turns to the start of its next?
        concepts: [round robin, time quantum]
        answers: 100
        unit: ms
        hint: Count the turns and the switches in one full round.
        explanation: A round takes 5 × (19 + 1) = 100 ms.
      - id: trade-off
        kind: choice
        text: What does the longer quantum give?
        concepts: [time quantum, response time, overhead]
        answers: [Less overhead but slower response]
        wrong:
          - {answer: Less overhead and faster response, feedback: Compare the lengths of a round.}
          - {answer: More overhead but faster response, feedback: Compare the shares of time lost to switching.}
        after: [lost-short, lost-long, gap-short, gap-long]
        hint: Put your four results side by side.
        explanation: Overhead falls from 20% to 5%, but a turn comes round only a quarter as often.
